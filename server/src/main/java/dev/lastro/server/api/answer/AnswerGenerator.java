package dev.lastro.server.api.answer;

import static java.util.Objects.requireNonNull;

import dev.lastro.index.answer.GeneratedAnswer;
import dev.lastro.index.cost.Tokens;
import dev.lastro.models.ChatModel;
import dev.lastro.models.ModelException;
import dev.lastro.models.registry.Models;
import dev.lastro.protocol.Sha256;
import dev.lastro.runtime.health.Breakers;
import dev.lastro.server.api.traces.CacheOutcome;
import dev.lastro.server.api.traces.Trace;
import dev.lastro.text.answer.CitationCheck;
import dev.lastro.text.answer.Prompt;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Has the chat model write an answer, and lets it through only if the citation check and the verifier do. */
@Component
class AnswerGenerator {
    private static final Logger log = LoggerFactory.getLogger(AnswerGenerator.class);

    private final @Nullable ChatModel model;
    private final @Nullable ChatModel verifier;
    private final ChatRetries retries;
    private final Breakers breakers;
    private final int replyTokens;
    private final Map<String, ModelException.Kind> lastFailures = new ConcurrentHashMap<>();

    AnswerGenerator(AnswerSettings settings, Models models, ChatRetries retries, Breakers breakers) {
        this.model = named("model", settings.model(), models);
        this.verifier = named("verifier", settings.verifier(), models);
        this.retries = retries;
        this.breakers = breakers;
        this.replyTokens = settings.replyTokens();
    }

    boolean isConfigured() {
        return model != null;
    }

    /** False while the breaker of the model or of the verifier is open or half-open. */
    boolean isHealthy() {
        return Stream.concat(Stream.ofNullable(model), Stream.ofNullable(verifier))
                .flatMap(called -> breakers.registry().find(called.name()).stream())
                .allMatch(breaker -> breaker.getState() == CircuitBreaker.State.CLOSED);
    }

    /** Changes with whatever could change an answer, apart from the question and the evidence. */
    String identity() {
        return Sha256.ofParts(
                requireNonNull(model).identity(),
                verifier == null ? null : verifier.identity(),
                Prompt.TO_ANSWER,
                Prompt.TO_VERIFY);
    }

    /** Without a model there is no prompt to fill. */
    int countTokens(String passage) {
        return model == null ? 0 : model.countTokens(passage);
    }

    AnswerOutcome write(Evidence evidence, Deadline deadline, Trace trace) {
        try {
            return new Attempt(evidence, deadline, trace).write();
        } catch (ModelException e) {
            note(e);
            return new AnswerOutcome.Degraded(Reason.of(e));
        }
    }

    /** A reply only says "model_unavailable". The log tells a wrong key from a wrong address, once an outage. */
    private void note(ModelException failure) {
        boolean isCause =
                failure.kind() != ModelException.Kind.CIRCUIT_OPEN && failure.kind() != ModelException.Kind.BUSY;
        if (isCause && lastFailures.put(failure.model(), failure.kind()) != failure.kind()) {
            log.warn("Answers are degraded. {}", failure.getMessage());
        }
    }

    private static @Nullable ChatModel named(String setting, @Nullable String name, Models models) {
        try {
            return name == null ? null : models.chat(name);
        } catch (ModelException e) {
            throw new IllegalArgumentException(
                    "lastro.answers." + setting + " must name a model of type openai-chat. " + e.getMessage(), e);
        }
    }

    private final class Attempt {
        private final Evidence evidence;
        private final String question;
        private final Deadline deadline;
        private final Trace trace;
        private final List<Tokens> spent = new ArrayList<>();

        Attempt(Evidence evidence, Deadline deadline, Trace trace) {
            this.evidence = evidence;
            this.question = evidence.question().text();
            this.deadline = deadline;
            this.trace = trace;
        }

        AnswerOutcome write() {
            ChatModel.Completion reply = call(
                    "generate", requireNonNull(model), Prompt.TO_ANSWER, Prompt.asking(question, evidence.texts()));
            if (reply.ending() != ChatModel.Completion.Ending.COMPLETE) {
                return unverified(reply.ending().name());
            }
            String answer = Prompt.answerIn(reply.text()).orElse(null);
            if (answer == null) {
                return judged(null, List.of());
            }
            return switch (trace.time("check", () -> new CitationCheck(question, evidence.texts()).check(answer))) {
                case CitationCheck.Verdict.Flawed flawed ->
                    unverified(flawed.flaw().name());
                case CitationCheck.Verdict.Backed backed ->
                    verifierApproves(answer) ? judged(answer, backed.cited()) : unverified("verifier");
            };
        }

        private boolean verifierApproves(String answer) {
            if (verifier == null) {
                return true;
            }
            ChatModel.Completion verdict =
                    call("verify", verifier, Prompt.TO_VERIFY, Prompt.verifying(question, evidence.texts(), answer));
            return verdict.ending() == ChatModel.Completion.Ending.COMPLETE && Prompt.approves(verdict.text());
        }

        private ChatModel.Completion call(String stage, ChatModel called, String instructions, String input) {
            if (deadline.hasPassed()) {
                throw new ModelException(called.name(), ModelException.Kind.TIMEOUT, "no time was left to call it");
            }
            ChatModel.Completion reply = trace.time(
                    stage,
                    () -> retries.within(
                            deadline, timeout -> called.complete(instructions, input, replyTokens, timeout)));
            lastFailures.remove(called.name());
            spent.add(new Tokens(called.name(), reply.inputTokens(), reply.outputTokens()));
            trace.spent(spent.getLast());
            return reply;
        }

        private AnswerOutcome judged(@Nullable String answer, List<Integer> cited) {
            return new AnswerOutcome.Judged(
                    new GeneratedAnswer(answer, cited, evidence.hashes(), List.copyOf(spent)), CacheOutcome.MISS, null);
        }

        private AnswerOutcome unverified(String flaw) {
            trace.rejectedReply(flaw.toLowerCase(Locale.ROOT));
            return new AnswerOutcome.Degraded(Reason.UNVERIFIED);
        }
    }
}
