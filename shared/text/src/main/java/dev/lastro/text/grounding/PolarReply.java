package dev.lastro.text.grounding;

import dev.lastro.text.answer.Vocabulary;
import dev.lastro.text.figures.StatedLimit;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A yes or a no, read with its question.
 *
 * @param affirmed what a yes asserts
 */
record PolarReply(Assertion assertion, AskedQuestion question, Hypothesis affirmed) {

    private static final Set<String> ASK_LEAVE = Set.of("can", "may");

    private static final Set<String> ENTITLED = Vocabulary.topics("eligible entitled allowed qualify direito derecho");

    static PolarReply of(Assertion assertion, AskedQuestion question) {
        return new PolarReply(assertion, question, new Hypothesis(question.affirmedByAYes(), assertion.cited()));
    }

    /** Where the passages do not settle the question, the reply stands on its explanation, which has been found backed. */
    boolean holds(@Nullable Hypothesis explanation) {
        boolean isYes = assertion.reply() == Assertion.Reply.YES;
        boolean sharesAWord = Wording.of(affirmed.text(), assertion.cited()).hasAWordOfItsSource();
        List<Boolean> broken = limitsBroken(sharesAWord);
        if (broken.equals(List.of(true)) && (isYes || sharesAWord)) {
            return !isYes;
        }
        if (isYes && broken.equals(List.of(false)) && !affirmed.isLikelyFalse()) {
            boolean limitSettlesIt = sharesAWord && (explanation != null || asksOnlyOfALimit());
            if (limitSettlesIt || affirmed.isEntailed()) {
                return true;
            }
        }
        // Where no word leads to a line, the model reads a whole passage, and takes any "not" in it for a
        // contradiction.
        if (explanation == null) {
            boolean asksAnything = !Vocabulary.topics(affirmed.text()).isEmpty();
            return isYes ? asksAnything && affirmed.isCertainlyTrue() : sharesAWord && affirmed.isCertainlyFalse();
        }
        if (affirmed.isLikelyFalse() && (isYes || sharesAWord)) {
            return !isYes;
        }
        if (isYes && affirmed.isEntailed()) {
            return true;
        }
        if (!isYes && affirmed.isEntailed()) {
            // Passages that allow a thing often name the exception that is asked about.
            return Vocabulary.isNegative(explanation.text()) && explanation.isEntailed();
        }
        return sharesAWord
                || !Collections.disjoint(Vocabulary.topics(affirmed.text()), Vocabulary.topics(explanation.text()));
    }

    /** That 10 days are within 14 does not settle whether an opened item can be returned after them. */
    private boolean asksOnlyOfALimit() {
        Set<String> asked = Vocabulary.topics(affirmed.text());
        asked.removeIf(StringUtils::isNumeric);
        return Premise.linesOf(assertion.cited()).stream()
                .filter(line -> !StatedLimit.in(line.text()).isEmpty())
                .anyMatch(line -> line.subjects().containsAll(asked) && !Vocabulary.isNegative(line.text()));
    }

    /**
     * The model cannot compare 20 days with 14. Each outcome stands once, for the limits on what the question asks leave for.
     * If the question has none of the passages' words, as in another language, any limit may be meant.
     */
    private List<Boolean> limitsBroken(boolean sharesAWord) {
        if (Collections.disjoint(Vocabulary.modals(affirmed.text()), ASK_LEAVE)
                && Collections.disjoint(Vocabulary.topics(affirmed.text()), ENTITLED)) {
            return List.of();
        }
        Set<String> asked = Vocabulary.topics(question.text());
        Set<String> affirming = Vocabulary.topics(affirmed.text());
        Map<Long, List<Boolean>> byOverlap = Premise.linesOf(assertion.cited()).stream()
                .filter(line -> !sharesAWord || !Collections.disjoint(line.subjects(), affirming))
                .collect(Collectors.groupingBy(
                        line -> line.subjects().stream().filter(asked::contains).count(),
                        Collectors.flatMapping(
                                line -> StatedLimit.in(line.text()).stream()
                                        .flatMap(limit -> limit.isBrokenBy(question.text()).stream()),
                                Collectors.toList())));
        return byOverlap.entrySet().stream()
                .filter(lines -> !lines.getValue().isEmpty())
                .max(Map.Entry.comparingByKey())
                .map(lines -> lines.getValue().stream().distinct().toList())
                .orElse(List.of());
    }
}
