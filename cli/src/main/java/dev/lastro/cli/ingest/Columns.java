package dev.lastro.cli.ingest;

import java.text.Normalizer;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Which fields of a record are its id, its text and its title.
 *
 * @param id null for {@code id}, or else {@code _id} as BEIR, Elasticsearch and MongoDB write it
 * @param texts joined in this order
 */
public record Columns(@Nullable String id, List<String> texts, String title) {

    List<String> ids() {
        return id == null ? List.of("id", "_id") : List.of(id);
    }

    /** The name among these that is meant, even if its case or the spaces around it differ. */
    static Optional<String> find(String wanted, Collection<String> names) {
        return names.contains(wanted)
                ? Optional.of(wanted)
                : names.stream()
                        .filter(name -> plain(name).equals(plain(wanted)))
                        .findFirst();
    }

    static String plain(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFC)
                .replaceAll("[\\s\\h\\uFEFF]+", " ")
                .strip()
                .toLowerCase(Locale.ROOT);
    }
}
