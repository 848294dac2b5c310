package dev.lastro.text.language;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;

/** A resource of lines such as {@code unit.year=year years}, which give each word of a kind its meaning. */
public final class WordLists {
    private final Properties lines = new Properties();

    /** Reads {@code words.properties} from the package of the given class. */
    public WordLists(Class<?> neighbour) {
        try (InputStream resource = requireNonNull(neighbour.getResourceAsStream("words.properties"))) {
            lines.load(resource);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The meanings, by word. */
    public Map<String, String> of(String kind) {
        Map<String, String> meanings = new HashMap<>();
        for (String name : lines.stringPropertyNames()) {
            if (name.startsWith(kind + ".")) {
                Pattern.compile(" +")
                        .splitAsStream(requireNonNull(lines.getProperty(name)))
                        .forEach(word -> meanings.put(word, name.substring(kind.length() + 1)));
            }
        }
        return Map.copyOf(meanings);
    }
}
