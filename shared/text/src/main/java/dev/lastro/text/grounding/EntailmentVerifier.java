package dev.lastro.text.grounding;

import static java.util.Objects.requireNonNull;

import dev.lastro.text.answer.Vocabulary;
import dev.lastro.text.figures.Figures;
import dev.lastro.text.figures.StatedLimit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Judges each claim with an entailment model, on the few lines of its passages that bear on it. For one thread. */
public final class EntailmentVerifier implements AnswerVerifier {

    /** The model. It gives the probabilities of each pair, in their order. */
    public interface Judge {
        List<Probabilities> judge(List<Inference> inferences);
    }

    public record Inference(String premise, String hypothesis) {}

    public record Probabilities(double entailment, double contradiction) {}

    private static final Pattern PRONOUN = Pattern.compile("(?:It|They|El[ea]s?) ");

    private final Judge model;
    private final Map<Inference, Probabilities> known = new HashMap<>();

    public EntailmentVerifier(Judge model) {
        this.model = model;
    }

    /** Most claims are settled by one short line, so the longer premises are read only for those that are left. */
    @Override
    public List<ClaimVerdict> verify(AskedQuestion question, List<Assertion> assertions) {
        List<Case> cases = assertions.stream()
                .map(assertion -> Case.of(question, assertion))
                .toList();
        List<Hypothesis> all = cases.stream().flatMap(Case::hypotheses).toList();
        read(all.stream(), hypothesis -> List.of(hypothesis.closest()));
        read(all.stream().filter(hypothesis -> !hypothesis.isEntailed()), hypothesis -> List.of(hypothesis.covering()));
        read(
                cases.stream().flatMap(it -> Stream.ofNullable(it.meaning())).filter(meaning -> !meaning.isBacked()),
                Hypothesis::windows);
        return cases.stream().map(Case::verdict).toList();
    }

    private void read(Stream<Hypothesis> hypotheses, Function<Hypothesis, List<Premise>> premises) {
        record Reading(Hypothesis hypothesis, Premise premise) {
            Inference inference() {
                return new Inference(
                        Figures.withRaisedDigitsApart(premise.text()),
                        Figures.withRaisedDigitsApart(hypothesis.text()));
            }
        }
        List<Reading> readings = hypotheses
                .flatMap(hypothesis ->
                        premises.apply(hypothesis).stream().map(premise -> new Reading(hypothesis, premise)))
                .filter(reading -> !reading.premise().lines().isEmpty())
                .toList();
        List<Inference> unseen = readings.stream()
                .map(Reading::inference)
                .distinct()
                .filter(it -> !known.containsKey(it))
                .toList();
        List<Probabilities> probabilities = unseen.isEmpty() ? List.of() : model.judge(unseen);
        IntStream.range(0, unseen.size()).forEach(i -> known.put(unseen.get(i), probabilities.get(i)));
        readings.forEach(it -> it.hypothesis().record(it.premise(), requireNonNull(known.get(it.inference()))));
    }

    /**
     * One statement: what it says, and the yes or no that it gives. It has at least one of them.
     *
     * @param withQuestion for an answer that begins with "It", which only the question explains
     */
    private record Case(
            Assertion assertion,
            @Nullable Hypothesis meaning,
            @Nullable PolarReply reply,
            @Nullable Hypothesis withQuestion) {

        static Case of(AskedQuestion question, Assertion assertion) {
            return new Case(
                    assertion,
                    assertion.meaning().isEmpty() ? null : Hypothesis.of(assertion, question),
                    assertion.reply() == Assertion.Reply.NEITHER ? null : PolarReply.of(assertion, question),
                    assertion.opens() && PRONOUN.matcher(assertion.meaning()).lookingAt()
                            ? new Hypothesis(question.asking() + " " + assertion.meaning(), assertion.cited())
                            : null);
        }

        Stream<Hypothesis> hypotheses() {
            return Stream.of(meaning, reply == null ? null : reply.affirmed(), withQuestion)
                    .filter(Objects::nonNull);
        }

        /** To the model "within 14 days" entails "within 30 days", and the fixed rules let a question's 30 pass. */
        private boolean movesALimit() {
            return meaning != null
                    && !Vocabulary.isNegative(meaning.text())
                    && StatedLimit.in(meaning.text()).stream()
                            .anyMatch(limit -> !limit.figure().unit().isEmpty()
                                    && !Figures.in(assertion.source()).back(limit.figure()));
        }

        ClaimVerdict verdict() {
            if (assertion.role() == Assertion.Role.PREFACE
                    && !requireNonNull(meaning).isContradicted()) {
                return ClaimVerdict.passed(assertion, null);
            }
            return !movesALimit()
                            && (withQuestion == null || !withQuestion.isLikelyFalse())
                            && (meaning == null || meaning.isBacked())
                            && (reply == null || reply.holds(meaning))
                    ? ClaimVerdict.passed(
                            assertion, hypotheses().findFirst().orElseThrow().quote())
                    : ClaimVerdict.failed(assertion, ClaimVerdict.Flaw.VERIFIER);
        }
    }
}
