package dev.lastro.text.grounding;

import dev.lastro.text.answer.Vocabulary;
import dev.lastro.text.figures.Comparison;
import dev.lastro.text.figures.Derivations;
import dev.lastro.text.grounding.EntailmentVerifier.Probabilities;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A sentence that passages may back, and what the model has made of it. A small model finds about a fifth of true
 * summaries neutral, so where it has seen only extracts, or would have to calculate, a neutral sentence is judged by
 * its wording. The claim that opens an answer gets less benefit of the doubt than the details after it.
 */
final class Hypothesis {

    private static final double ENTAILED = 0.5;

    /** Far above what the model gives to a sentence that has nothing to do with the premise. */
    private static final double PLAUSIBLE = 0.1;

    /** The model is quick to see contradictions among the details of an answer, as between two steps of one procedure. */
    private static final double CONTRADICTED = 0.99;

    /** By the closest line alone, and again with the lines around it. */
    private static final double CONTRADICTED_TWICE = 0.95;

    private static final double OPENING_CONTRADICTED = 0.8;

    /** Each further premise is a further chance for the model to err, so it must be surer there. */
    private static final double ENTAILED_ELSEWHERE = 0.9;

    private static final double PLAUSIBLE_ELSEWHERE = 0.2;

    /** For a yes or a no with no reason, where one reading of the question is all that there is to go by. */
    private static final double CERTAIN = 0.95;

    private static final int WINDOWS = 3;

    private final String text;
    private final List<CitedPassage> cited;
    private final boolean calculates;
    private final boolean opens;
    private final Premise covering;
    private final Premise closest;
    private final Map<Premise, Probabilities> readings = new LinkedHashMap<>();

    Hypothesis(String text, List<CitedPassage> cited) {
        this(text, cited, /* calculates= */ false, /* opens= */ false);
    }

    private Hypothesis(String text, List<CitedPassage> cited, boolean calculates, boolean opens) {
        this.text = text;
        this.cited = cited;
        this.calculates = calculates;
        this.opens = opens;
        Set<String> words = Vocabulary.topics(text);
        Premise found = Premise.covering(words, cited);
        this.covering = found.lines().isEmpty()
                ? Premise.windows(words, cited).stream().findFirst().orElse(found)
                : found;
        this.closest = covering.narrowed(words);
    }

    static Hypothesis of(Assertion assertion, AskedQuestion question) {
        Derivations figures = new Derivations(assertion.source(), question.stated(), assertion.meaning());
        return new Hypothesis(figures.restated(), assertion.cited(), !figures.areAllCopied(), assertion.opens());
    }

    String text() {
        return text;
    }

    Premise closest() {
        return closest;
    }

    Premise covering() {
        return covering;
    }

    /** Where a translation or a paraphrase may be backed, though it shares few words with the place. */
    List<Premise> windows() {
        return Premise.windows(Vocabulary.subjects(text), cited).stream()
                .limit(WINDOWS)
                .toList();
    }

    void record(Premise premise, Probabilities probabilities) {
        readings.put(premise, probabilities);
    }

    boolean isEntailed() {
        return entailing().isPresent();
    }

    boolean isContradicted() {
        return !isEntailed()
                && (probabilities(covering).contradiction() >= CONTRADICTED
                        || leastContradiction() >= CONTRADICTED_TWICE);
    }

    /** A lower bar than {@link #isContradicted}, but for both premises. */
    boolean isLikelyFalse() {
        return !isEntailed() && leastContradiction() > 1 - ENTAILED;
    }

    boolean isCertainlyTrue() {
        return readings.values().stream().anyMatch(probabilities -> probabilities.entailment() >= CERTAIN);
    }

    boolean isCertainlyFalse() {
        return !isEntailed() && leastContradiction() >= CERTAIN;
    }

    boolean isBacked() {
        if (reversesAComparison() || (opens && isContradictedWhereItsWordsAre())) {
            return false;
        }
        Wording wording = Wording.of(text, cited);
        if (isEntailed() && wording.isShort() && wording.bringsAName()) {
            return readings.values().stream()
                    .anyMatch(probabilities -> probabilities.entailment() >= ENTAILED_ELSEWHERE);
        }
        if (isEntailed() || wording.copies(closest)) {
            return true;
        }
        if (isContradicted() || closest.lines().isEmpty() || wording.affirmsWhatIsDeniedIn(closest)) {
            return false;
        }
        if (Math.max(
                        probabilities(covering).entailment(),
                        probabilities(closest).entailment())
                >= PLAUSIBLE) {
            return true;
        }

        return (isPlausibleElsewhere() && !wording.isMostlyNovel())
                || (!wording.straysFromItsSource(opens || wording.isShort())
                        && (calculates || (!Premise.holdsAllOf(cited) && !wording.alters(closest))));
    }

    ClaimVerdict.Quote quote() {
        return entailing().orElse(covering).quote(Vocabulary.subjects(text));
    }

    private double leastContradiction() {
        return Math.min(
                probabilities(covering).contradiction(), probabilities(closest).contradiction());
    }

    private boolean isPlausibleElsewhere() {
        return probabilities(covering).contradiction() < 1 - ENTAILED
                && readings.values().stream()
                        .anyMatch(probabilities -> probabilities.entailment() >= PLAUSIBLE_ELSEWHERE
                                && probabilities.contradiction() < PLAUSIBLE);
    }

    private boolean isContradictedWhereItsWordsAre() {
        return probabilities(closest).entailment() < ENTAILED
                && (probabilities(covering).contradiction() >= OPENING_CONTRADICTED
                        || (probabilities(closest).contradiction() >= OPENING_CONTRADICTED
                                && probabilities(covering).entailment() < ENTAILED));
    }

    /** Whether it says the same of the other side of a figure. "Under $50 you pay" says something else of it. */
    private boolean reversesAComparison() {
        Set<Comparison> stated = Comparison.in(covering.text());
        return Comparison.in(text).stream()
                        .anyMatch(claimed -> stated.contains(claimed.reversed()) && !stated.contains(claimed))
                && Vocabulary.isNegative(text) == Vocabulary.isNegative(closest.text())
                && Wording.of(text, cited).novel().size() <= 1;
    }

    private Optional<Premise> entailing() {
        return readings.keySet().stream()
                .filter(premise -> probabilities(premise).entailment()
                        >= (premise.equals(closest) || premise.equals(covering) ? ENTAILED : ENTAILED_ELSEWHERE))
                .findFirst();
    }

    private Probabilities probabilities(Premise premise) {
        return readings.getOrDefault(premise, new Probabilities(0, 0));
    }
}
