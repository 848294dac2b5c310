package dev.lastro.text.figures;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A bound that a sentence sets, such as "within 14 days" or "at least 12 characters". */
public record StatedLimit(Figure figure, String noun, boolean isUpper) {

    private static final String QUANTITY =
            "(?<quantity>(?:\\d[\\d.,]*+|\\p{L}++)(?: (?:business|working|calendar))?[ -]?(?<noun>\\p{L}++))";

    private static final Pattern QUANTITIES = Pattern.compile("(?U)(?<![\\w.,])(?=" + QUANTITY + ")");
    private static final Pattern LIMITS = Pattern.compile(
            "(?iU)\\b(?:(?<lower>at least|minimum of|pelo menos|no mínimo|mínimo de|al menos)|within|up to|at most|no more than|maximum of"
                    + "|allows?|limit(?:ed to| of| is)|até|no máximo|máximo de|dentro de|prazo de|permite|hasta) "
                    + QUANTITY);

    public static List<StatedLimit> in(String sentence) {
        return LIMITS.matcher(sentence)
                .results()
                .flatMap(match ->
                        figureOf(match)
                                .map(figure -> new StatedLimit(figure, nounOf(match), match.group("lower") == null))
                                .stream())
                .toList();
    }

    /** Whether the text's quantity of the same kind is beyond this bound. Empty unless it names exactly one. */
    public Optional<Boolean> isBrokenBy(String text) {
        List<Double> values = QUANTITIES
                .matcher(text)
                .results()
                .filter(match -> !figure.unit().isEmpty() || nounOf(match).equals(noun))
                .flatMap(match -> figureOf(match).stream())
                .flatMap(quantity ->
                        Units.convert(quantity, figure.unit()).limit(1).boxed())
                .toList();
        if (values.size() != 1 || figure.number().isEmpty()) {
            return Optional.empty();
        }
        double bound = figure.number().getAsDouble();
        return Optional.of(isUpper ? values.getFirst() > bound : values.getFirst() < bound);
    }

    private static Optional<Figure> figureOf(MatchResult match) {
        return Figures.in(match.group("quantity")).stated().stream().findFirst();
    }

    private static String nounOf(MatchResult match) {
        return match.group("noun").toLowerCase(Locale.ROOT);
    }
}
