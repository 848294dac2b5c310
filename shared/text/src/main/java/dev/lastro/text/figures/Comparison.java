package dev.lastro.text.figures;

import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A side of a figure, such as "over $50". Entailment models often take one side for the other. */
public record Comparison(String value, boolean isAbove) {

    private static final Pattern COMPARISON = Pattern.compile("(?iU)\\b(?:"
            + "(?<above>above|over|more than|greater than|acima d\\w+|mais de|superior(?:es)? a|más de|por encima de)"
            + "|below|under|less than|fewer than|abaixo d\\w+|menos de|inferior(?:es)? a|por debajo de"
            + ") (?:\\p{Lu}{0,2}\\p{Sc} ?)?(?<number>\\d++(?:[.,]\\d++)*+)");

    public static Set<Comparison> in(String text) {
        return COMPARISON
                .matcher(text)
                .results()
                .flatMap(match -> Figures.in(match.group("number")).stated().stream()
                        .map(figure -> new Comparison(figure.value(), match.group("above") != null)))
                .collect(Collectors.toSet());
    }

    public Comparison reversed() {
        return new Comparison(value, !isAbove);
    }
}
