package dev.lastro.server.api.answer;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.client.model.Hit;
import dev.lastro.protocol.Sha256;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A passage as evidence.
 *
 * @param closeness how much nearer it is to the question than unrelated text is, from 0 to 1
 * @param coverage how much of the question's rare vocabulary it has, from 0 to 1
 */
record EvidencePassage(Hit hit, long documentKey, double closeness, double coverage) {
    private static final double CLOSENESS_ALONE = 1.7;

    /** Either measure can carry a passage alone: a paraphrase shares no word, and to a model all codes look alike. */
    double strength() {
        return Math.max(closeness + coverage, CLOSENESS_ALONE * closeness);
    }

    /** All that a model is shown of it. */
    public String text() {
        String heading = requireNonNullElse(hit.heading(), "");
        String title = hit.title() == null || heading.startsWith(hit.title()) ? "" : hit.title();
        return Stream.of(title, heading, hit.text())
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("\n"));
    }

    public String hash() {
        return Sha256.ofParts(hit.documentId(), text());
    }
}
