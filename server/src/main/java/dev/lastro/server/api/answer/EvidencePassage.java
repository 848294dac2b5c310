package dev.lastro.server.api.answer;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.client.model.Hit;
import dev.lastro.protocol.Sha256;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A passage as evidence.
 *
 * @param closeness how much nearer it is to the question than unrelated text is, from 0 to 1
 * @param coverage how much of the question's rare vocabulary it has, from 0 to 1
 */
record EvidencePassage(Hit hit, long documentKey, double closeness, double coverage) {
    /** With only these of the hit's neighbours. */
    EvidencePassage between(List<String> before, List<String> after) {
        return new EvidencePassage(hit.withNeighbours(before, after), documentKey, closeness, coverage);
    }

    List<String> before() {
        return requireNonNullElse(hit.before(), List.of());
    }

    List<String> after() {
        return requireNonNullElse(hit.after(), List.of());
    }

    /** All that a model is shown of it. */
    public String text() {
        String heading = requireNonNullElse(hit.heading(), "");
        String title =
                hit.title() == null || (before().isEmpty() && heading.startsWith(hit.title())) ? "" : hit.title();
        return Stream.of(title, String.join("\n", before()), heading, hit.text(), String.join("\n", after()))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("\n"));
    }

    public String hash() {
        return Sha256.ofParts(hit.documentId(), text());
    }
}
