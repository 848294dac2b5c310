package dev.lastro.text.figures;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds where a statement's figures come from: its passages, the question, or one step of arithmetic or conversion. */
public final class Derivations {

    /** With a plain space, "10 000" may be one number or two, and backs either reading. */
    private static final Pattern SPACE_IN_NUMBER = Pattern.compile("(?<=\\b\\d{1,3}) (?=\\d{3}\\b)");

    /** A number or a word, and the word after it, which may be its unit. */
    private static final Pattern PHRASE =
            Pattern.compile("(?U)\\b(?<number>\\d++(?:[.,]\\d++)*+|\\p{L}++)(?=(?<unit>[ -]?(?:\\p{L}++|%))?)");

    private static final Pattern HEDGED = Pattern.compile(
            "(?iU)\\b(?:about|around|approximately|roughly|nearly|almost|over|more than|cerca de|aproximadamente|quase|mais de)\\b|~");

    private static final Pattern YEARLY = Pattern.compile("(?iU)\\b(?:year\\w*|annual\\w*|ano|anual\\w*|año)\\b");

    private static final Pattern A_YEAR =
            Pattern.compile("(?iU)\\b(?:(?:per|a|each|por|ao|al) (?:year|ano|año)|yearly|annually)\\b");
    private static final Pattern CURRENCY_OF_A_PERCENTAGE = Pattern.compile(
            "(?iU)(?:R|US)?\\p{Sc} ?(?=\\d[\\d.]*+%)|(?<=\\d%) ?" + Arithmetic.CURRENCY + "(?![\\w ]?\\d|\\w)");
    private static final Figure TWELVE = Figure.plain("12");

    private static final double ROUNDING = 0.01;

    /** Up to here, a number in words with no unit may count the answer's own points. */
    private static final int SMALL_COUNT = 10;

    /** Among more figures than this, nearly any number is the sum of two. */
    private static final int FEW_FIGURES = 30;

    private final String statement;
    private final Figures source;
    private final Figures asked;
    private final Set<Figure> claimed;
    private final Arithmetic arithmetic;

    public Derivations(String passages, String question, String statement) {
        this.statement = statement;
        this.source =
                Figures.in(passages + "\n" + SPACE_IN_NUMBER.matcher(passages).replaceAll(""));
        this.asked = Figures.in(question);
        this.claimed = Figures.in(statement).stated();
        this.arithmetic = new Arithmetic(passages, question, statement);
    }

    public boolean explainAll() {
        return claimed.stream()
                .allMatch(figure ->
                        isGiven(figure) || isCount(figure) || origin(figure).isPresent() || combinesTwo(figure));
    }

    /** Whether every figure stands in the passages as it is, or is {@linkplain #restated restated} as their percentage. */
    public boolean areAllCopied() {
        return claimed.stream()
                .allMatch(figure -> source.back(figure)
                        || origin(figure)
                                .filter(origin -> isShareBy(origin, figure))
                                .isPresent());
    }

    /** The statement with each figure that was worked out put back to the passage's own, for a model that cannot calculate. */
    public String restated() {
        StringBuilder restated = new StringBuilder();
        int copied = 0;
        for (MatchResult phrase : PHRASE.matcher(statement).results().toList()) {
            String unit = requireNonNullElse(phrase.group("unit"), "");
            Figure figure = Figures.in(unit).stated().isEmpty()
                    ? Figures.in(phrase.group("number") + unit).stated().stream()
                            .findFirst()
                            .orElse(null)
                    : null;
            Figure origin = figure == null || isGiven(figure) || phrase.start() < copied
                    ? null
                    : origin(figure).orElse(null);
            if (figure != null && origin != null) {
                restated.append(statement, copied, phrase.start()).append(origin.value());
                restated.append(isShareBy(origin, figure) ? "%" : "");
                boolean converted = !figure.unit().isEmpty()
                        && !origin.unit().isEmpty()
                        && !origin.unit().equals(figure.unit());
                restated.append(converted ? " " + origin.unit() + "s" : "");
                copied = phrase.end() + (converted ? unit.length() : 0);
            }
        }
        String text = CURRENCY_OF_A_PERCENTAGE
                .matcher(restated.append(statement, copied, statement.length()))
                .replaceAll("");
        boolean isTwelveMonths = claimed.stream()
                .anyMatch(figure -> !isGiven(figure)
                        && origin(figure)
                                .filter(monthly -> gives(monthly, TWELVE, figure))
                                .isPresent());
        return isTwelveMonths ? A_YEAR.matcher(text).replaceAll("per month") : text;
    }

    /** An amount that comes from a percentage, unlike a percentage that rounds one. */
    private static boolean isShareBy(Figure origin, Figure figure) {
        return origin.unit().equals("percent") && !figure.unit().equals("percent");
    }

    private boolean isGiven(Figure figure) {
        return source.back(figure) || asked.back(figure);
    }

    private boolean isCount(Figure figure) {
        return figure.unit().isEmpty()
                && figure.number().orElse(Double.MAX_VALUE) <= SMALL_COUNT
                && !statement.contains(figure.value());
    }

    /** The passage's figure that it converts, rounds, or is worked out from with one that the question or the statement names. */
    private Optional<Figure> origin(Figure figure) {
        List<Figure> named = Stream.of(
                        asked.stated().stream(),
                        claimed.stream().filter(this::isGiven),
                        source.stated().stream()
                                .filter(given -> given.unit().equals("percent"))
                                .limit(FEW_FIGURES),
                        Stream.of(TWELVE)
                                .filter(months -> YEARLY.matcher(statement).find()))
                .flatMap(figures -> figures)
                .toList();
        return source.stated().stream()
                .filter(given -> Units.convert(given, figure.unit()).anyMatch(value -> roundsTo(value, figure))
                        || named.stream().anyMatch(other -> gives(given, other, figure)))
                .min(Comparator.comparing((Figure given) -> !claimed.contains(given))
                        .thenComparing(Figure::value));
    }

    private boolean combinesTwo(Figure figure) {
        Set<Figure> given = source.stated();
        return given.size() <= FEW_FIGURES
                && given.stream().anyMatch(one -> given.stream().anyMatch(other -> gives(one, other, figure)));
    }

    private boolean gives(Figure one, Figure other, Figure result) {
        boolean isAsked = asked.back(other)
                || (other.equals(TWELVE) && YEARLY.matcher(statement).find());
        return arithmetic.results(one, other, isAsked, result).anyMatch(value -> equalsToItsDecimals(value, result));
    }

    /** "About 1,100" stands for 1,078. */
    private boolean roundsTo(double value, Figure figure) {
        if (equalsToItsDecimals(value, figure)) {
            return true;
        }
        double number = figure.number().orElse(Double.NaN);
        return HEDGED.matcher(statement).find()
                && figure.value().endsWith("0")
                && Math.abs(value - number) <= 0.05 * value;
    }

    /** Rounding may move it by a hundredth at most, or 45 days would be one month. */
    private static boolean equalsToItsDecimals(double value, Figure figure) {
        if (figure.number().isEmpty()) {
            return false;
        }
        double error = Math.abs(value - figure.number().getAsDouble());
        return error <= 0.5 * Math.pow(10, -new BigDecimal(figure.value()).scale()) && error <= value * ROUNDING;
    }
}
