package dev.lastro.server.api.answer;

import static java.util.Objects.requireNonNull;

import dev.lastro.client.model.ClaimEvent;
import dev.lastro.index.answer.GeneratedAnswer;
import dev.lastro.models.ChatModel;
import dev.lastro.models.ChatModel.Completion;
import dev.lastro.models.ModelException;
import dev.lastro.models.registry.Models;
import dev.lastro.protocol.Sha256;
import dev.lastro.runtime.health.Breakers;
import dev.lastro.server.api.traces.CacheOutcome;
import dev.lastro.server.api.traces.Trace;
import dev.lastro.text.answer.Prompt;
import dev.lastro.text.grounding.AnswerCheck;
import dev.lastro.text.grounding.CheckedAnswer;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Has the chat model write an answer and, if claims fail, repair it once. Only an answer whose every claim passed comes out. */
@Component
class AnswerGenerator {

    /** Raise it when the check gets stricter, so that answers which passed only the earlier one leave the cache. */
    private static final String CHECK_VERSION = "2";

    private static final Pattern MAY_END_A_CLAIM = Pattern.compile("[.!。\\n]");

    private final @Nullable ChatModel model;
    private final ConfiguredVerifier verifier;
    private final ChatCalls.Factory calls;
    private final ModelFaults faults;
    private final Breakers breakers;

    AnswerGenerator(
            AnswerSettings settings,
            Models models,
            ConfiguredVerifier verifier,
            ChatCalls.Factory calls,
            ModelFaults faults,
            Breakers breakers) {
        try {
            this.model = settings.model() == null ? null : models.chat(settings.model());
        } catch (ModelException e) {
            throw new IllegalArgumentException(
                    "lastro.answers.model must name a model of type openai-chat. " + e.getMessage(), e);
        }
        this.verifier = verifier;
        this.calls = calls;
        this.faults = faults;
        this.breakers = breakers;
    }

    Optional<ChatModel> model() {
        return Optional.ofNullable(model);
    }

    /** False while the breaker of the model or of the verifier is open or half-open. */
    boolean isHealthy() {
        return Stream.concat(model().map(ChatModel::name).stream(), Stream.ofNullable(verifier.name()))
                .flatMap(name -> breakers.registry().find(name).stream())
                .allMatch(breaker -> breaker.getState() == CircuitBreaker.State.CLOSED);
    }

    /** Changes with whatever could change an answer, apart from what is asked and the evidence. */
    String identity() {
        return Sha256.ofParts(requireNonNull(model).identity(), verifier.identity(), Prompt.TO_ANSWER, CHECK_VERSION);
    }

    /** Without a model there is no prompt to fill. */
    int countTokens(String text) {
        return model == null ? 0 : model.countTokens(text);
    }

    AnswerOutcome write(Evidence evidence, Deadline deadline, Trace trace, AnswerProgress progress) {
        try {
            verifier.requireLoaded();
            return new Attempt(evidence, calls.within(deadline, trace), progress).write();
        } catch (ModelException e) {
            faults.failed(e);
            return new AnswerOutcome.Degraded(Reason.of(e));
        }
    }

    private final class Attempt {

        private final Evidence evidence;
        private final ChatCalls calls;
        private final AnswerProgress progress;
        private final AnswerCheck check;
        private int checkedLength;

        Attempt(Evidence evidence, ChatCalls calls, AnswerProgress progress) {
            this.evidence = evidence;
            this.calls = calls;
            this.progress = progress;
            this.check = verifier.check(evidence.asked(), evidence.texts(), calls, UnaryOperator.identity());
        }

        AnswerOutcome write() {
            String asking = Prompt.asking(evidence.question().text(), evidence.texts(), evidence.conversation());
            Draft first = draft("generate", asking);
            Draft last = first instanceof Draft.Unsupported(CheckedAnswer answer)
                    ? draft(
                            "repair",
                            asking
                                    + Prompt.repairing(
                                            answer.text(),
                                            answer.failures().stream()
                                                    .map(it -> it.statement().text())
                                                    .toList()))
                    : first;
            if (last instanceof Draft.Supported(CheckedAnswer answer)) {
                return judged(String.join("", answer.pieces()), Claims.verifiedIn(answer), answer.cited());
            }
            // A model that gives up only when it is corrected has not found the passages empty.
            return first instanceof Draft.Declined
                    ? judged(null, List.of(), List.of())
                    : new AnswerOutcome.Degraded(Reason.UNVERIFIED);
        }

        private Draft draft(String stage, String input) {
            Completion reply = call(stage, input);
            if (!reply.isUsable()) {
                return unusable(
                        reply.ending() == Completion.Ending.COMPLETE
                                ? "empty"
                                : reply.ending().name().toLowerCase(Locale.ROOT));
            }
            String text = Prompt.answerIn(reply.text()).orElse(null);
            if (text == null) {
                return new Draft.Declined();
            }
            CheckedAnswer answer =
                    calls.trace().time("check", () -> check.check(text)).orElse(null);
            if (answer == null) {
                return unusable("too_long");
            }
            if (answer.claims().isEmpty()) {
                return answer.onlyDisclaims() ? new Draft.Declined() : unusable("empty");
            }
            if (!answer.supported()) {
                calls.trace()
                        .rejectedReply(
                                requireNonNull(answer.failures().getFirst().flaw())
                                        .label());
                return new Draft.Unsupported(answer);
            }
            // With no verifier, nothing finds the passage that an uncited claim comes from.
            return answer.hasMarks() || verifier.name() != null ? new Draft.Supported(answer) : unusable("uncited");
        }

        private Completion call(String stage, String input) {
            String instructions = Prompt.toAnswer(evidence.conversation());
            return progress.isWatched()
                    ? calls.stream(
                            stage, requireNonNull(model), instructions, input, this::checkStart, progress::keepAlive)
                    : calls.complete(stage, requireNonNull(model), instructions, input);
        }

        private void checkStart(String start) {
            // A text that is shorter than the last has begun again.
            int from = start.length() < checkedLength ? 0 : checkedLength;
            checkedLength = start.length();
            if (verifier.judgesClaimByClaim() && MAY_END_A_CLAIM.matcher(start).find(from)) {
                Prompt.answerIn(start)
                        .map(text -> calls.trace().time("check", () -> check.checkStart(text)))
                        .ifPresent(answer -> progress.claims(Claims.verifiedIn(answer)));
            }
        }

        private Draft unusable(String flaw) {
            calls.trace().rejectedReply(flaw);
            return new Draft.Unusable();
        }

        private AnswerOutcome judged(@Nullable String answer, List<ClaimEvent> claims, List<Integer> cited) {
            return new AnswerOutcome.Judged(
                    new GeneratedAnswer(answer, claims, cited, evidence.hashes(), calls.spent()),
                    CacheOutcome.MISS,
                    null);
        }
    }

    /** What one reply of the model comes to. */
    private sealed interface Draft {

        record Supported(CheckedAnswer answer) implements Draft {}

        record Unsupported(CheckedAnswer answer) implements Draft {}

        /** It says that the passages have no answer. */
        record Declined() implements Draft {}

        record Unusable() implements Draft {}
    }
}
