package dev.lastro.text.figures;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/**
 * The steps of arithmetic that make sense of a statement. Like is added to like, and only where the words call for a sum;
 * a price is multiplied by a count. Otherwise most wrong figures would follow from two right ones.
 */
final class Arithmetic {

    static final String CURRENCY = "(?:\\p{Sc}|dollars?|euros?|rea(?:l|is)|usd|eur|brl|gbp)";
    private static final Pattern MONEY =
            Pattern.compile("(?iU)" + CURRENCY + " ?\\d[\\d.,]*+|(?<![\\d.,])\\d[\\d.,]*+ ?" + CURRENCY + "(?! ?\\d)");

    private static final Pattern ADDS =
            words("total|together|combined|in all|altogether|plus|both|including|with|more|extra|additional"
                    + "|soma\\w*|junt\\w+|mais|ao todo|incluindo|com|más");
    private static final Pattern LEAVES = words("left|remain\\w*|sobr\\w+|falt\\w+|rest\\w+|qued\\w+");
    private static final Pattern IS_NET =
            words("after|net|left|remain\\w*|receiv\\w+|keeps?|após|depois|líquido|sobra\\w*|receb\\w+|fica com");
    private static final Pattern COMPARES =
            words("more|less|fewer|longer|shorter|cheaper|past|over|late|beyond|extra|difference|sav\\w+|discount\\w*"
                    + "|mais|menos|más|diferen\\w+|além|atras\\w+|desconto|econom\\w+");
    private static final Pattern LOWERS = words("discount\\w*|off|sav\\w+|rebate|desconto|descuento|econom\\w+");
    private static final Pattern DIVIDES = words("each|apiece|split|divid\\w+|average|cada|média");
    private static final Pattern SENTENCE_END = Pattern.compile("(?<=[.!?])\\s|\\n");
    private static final Pattern COUNTED = Pattern.compile("(?U)\\b(?<count>\\w++) (?=(?<noun>\\p{L}{3})\\p{L}*+)");
    private static final Pattern LONG_WORD = Pattern.compile("\\p{L}{5,}");

    private static final double PERCENT = 100;

    private final String passages;
    private final String question;
    private final String statement;
    private final Set<Figure> claimed;
    private final Set<Figure> money = new HashSet<>();
    private final Map<Figure, List<String>> sentences = new HashMap<>();
    private final Map<Figure, Boolean> rates = new HashMap<>();

    Arithmetic(String passages, String question, String statement) {
        this.passages = passages;
        this.question = question;
        this.statement = statement;
        this.claimed = Figures.in(statement).stated();
        MONEY.matcher(String.join("\n", passages, question, statement))
                .results()
                .forEach(amount -> money.addAll(Figures.in(amount.group()).stated()));
    }

    /**
     * What a passage's figure can give with another, in the measure of the result.
     *
     * @param otherIsAsked whether the other comes from outside the passages, and so is there to be calculated with
     */
    DoubleStream results(Figure one, Figure other, boolean otherIsAsked, Figure result) {
        if (one.equals(other) || one.number().isEmpty() || other.number().isEmpty()) {
            return DoubleStream.empty();
        }
        double a = one.number().getAsDouble();
        double b = other.number().getAsDouble();
        if (one.unit().equals("percent")) {
            boolean isShareOfAsked = otherIsAsked
                    && money.containsAll(List.of(other, result))
                    && !IS_NET.matcher(statement).find()
                    && (claimed.contains(one) || appliesHere(one, other));
            return isShareOfAsked ? DoubleStream.of(a * b / PERCENT) : DoubleStream.empty();
        }
        boolean showsWork = claimed.contains(one) && claimed.contains(other);
        boolean keepsMeasure =
                result.unit().isEmpty() || one.unit().isEmpty() || result.unit().equals(one.unit());
        if (!keepsMeasure) {
            return DoubleStream.empty();
        }
        if (other.unit().equals("percent")) {
            return otherIsAsked || claimed.contains(other) || appliesHere(other, one)
                    ? sharesOf(other).map(share -> a * share / PERCENT)
                    : DoubleStream.empty();
        }
        DoubleStream.Builder results = DoubleStream.builder();
        boolean alike = measureOf(one).equals(measureOf(other));
        if (alike && (showsWork || says(ADDS)) && !says(LEAVES)) {
            results.add(a + b);
        }
        if (alike && (showsWork || says(LEAVES) || says(COMPARES))) {
            results.add(Math.abs(a - b));
        }
        if (!alike || measureOf(result).isEmpty()) {
            if (otherIsAsked || showsWork || isRateOf(other) || isRateOf(one)) {
                results.add(a * b);
            }
            if (showsWork || says(DIVIDES) || (otherIsAsked && (alike || !claimed.contains(other)))) {
                results.add(a / b);
            }
        }
        return results.build();
    }

    /** A discount raises no price, and is itself the result only where the statement speaks of it. */
    private DoubleStream sharesOf(Figure percent) {
        double share = percent.number().orElseThrow();
        if (!LOWERS.matcher(sentencesWith(percent)).find()) {
            return DoubleStream.of(share, PERCENT - share, PERCENT + share);
        }
        return LOWERS.matcher(statement).find()
                ? DoubleStream.of(share, PERCENT - share)
                : DoubleStream.of(PERCENT - share);
    }

    /** "Students pay $40" names what only the sentence with the percentage has. */
    private boolean appliesHere(Figure percent, Figure base) {
        Set<String> words = longWords(sentencesWith(percent));
        words.removeAll(longWords(sentencesWith(base)));
        return !Collections.disjoint(words, longWords(statement));
    }

    /** Whether the passages say something of each of what it counts: "6 sessions", and "each session". */
    private boolean isRateOf(Figure count) {
        return rates.computeIfAbsent(
                count,
                any -> COUNTED.matcher(sentencesWith(count))
                        .results()
                        .filter(counted -> Figures.in(counted.group("count")).back(count))
                        .anyMatch(counted -> words("(?:each|every|per|an?|cada|por) " + counted.group("noun") + "\\w*")
                                .matcher(passages)
                                .find()));
    }

    private String measureOf(Figure figure) {
        return money.contains(figure) ? "money" : figure.unit();
    }

    private boolean says(Pattern cue) {
        return cue.matcher(statement).find() || cue.matcher(question).find();
    }

    private String sentencesWith(Figure figure) {
        return String.join("\n", sentences().getOrDefault(figure, List.of()));
    }

    private Map<Figure, List<String>> sentences() {
        if (sentences.isEmpty()) {
            SENTENCE_END
                    .splitAsStream(passages)
                    .forEach(sentence -> Figures.in(sentence)
                            .stated()
                            .forEach(figure -> sentences
                                    .computeIfAbsent(figure, any -> new ArrayList<>())
                                    .add(sentence)));
        }
        return sentences;
    }

    private static Set<String> longWords(String text) {
        return LONG_WORD
                .matcher(text.toLowerCase(Locale.ROOT))
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toCollection(HashSet::new));
    }

    private static Pattern words(String alternatives) {
        return Pattern.compile("(?iU)\\b(?:" + alternatives + ")\\b");
    }
}
