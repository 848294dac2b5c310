package dev.lastro.server.api.answer;

import dev.lastro.models.ChatModel;
import dev.lastro.models.EntailmentModel;
import dev.lastro.models.ModelException;
import dev.lastro.models.ModelSpec;
import dev.lastro.models.registry.Models;
import dev.lastro.runtime.job.PeriodicJob;
import dev.lastro.text.grounding.AnswerCheck;
import dev.lastro.text.grounding.AnswerVerifier;
import dev.lastro.text.grounding.AskedQuestion;
import dev.lastro.text.grounding.ChatVerifier;
import dev.lastro.text.grounding.EntailmentVerifier;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The model that {@code lastro.answers.verifier} names, as a check for each request. */
@Component
class ConfiguredVerifier implements PeriodicJob {

    private static final Duration BETWEEN_WARMINGS = Duration.ofSeconds(2);

    private final @Nullable String name;
    private final boolean isLocal;
    private final boolean writesAnswers;
    private final Models models;
    private final ModelFaults faults;

    ConfiguredVerifier(AnswerSettings settings, Models models, ModelFaults faults) {
        this.name = settings.verifier();
        ModelSpec spec = name != null && models.names().contains(name) ? models.spec(name) : null;
        if (name != null && !(spec instanceof ModelSpec.OnnxEntailer || spec instanceof ModelSpec.Chat)) {
            throw new IllegalArgumentException(
                    "lastro.answers.verifier must be entailment, none, or the name of a model of type onnx-entailment or openai-chat");
        }
        this.isLocal = spec instanceof ModelSpec.OnnxEntailer;
        this.writesAnswers = settings.model() != null;
        this.models = models;
        this.faults = faults;
    }

    @Nullable
    String name() {
        return name;
    }

    /** A chat model judges all claims in one call, and so only once the answer is whole. */
    boolean judgesClaimByClaim() {
        return name == null || isLocal;
    }

    String identity() {
        return name == null
                ? "none"
                : isLocal ? models.spec(name).toString() : models.chat(name).identity() + ChatVerifier.INSTRUCTIONS;
    }

    /** Throws if a model in this process cannot be had yet, before an answer that it could not check is paid for. */
    void requireLoaded() {
        if (name != null && isLocal) {
            models.entailment(name);
            faults.recovered(name);
        }
    }

    /** A provider sees the text only as {@code redaction} leaves it. */
    AnswerCheck check(AskedQuestion question, List<String> passages, ChatCalls calls, UnaryOperator<String> redaction) {
        if (name == null) {
            return new AnswerCheck(question, passages, List.of());
        }
        AnswerVerifier verifier = isLocal
                ? new EntailmentVerifier(inferences ->
                        calls.trace().time("verify", () -> judge(name, inferences, calls.deadline())))
                : new ChatVerifier(input -> {
                    ChatModel.Completion reply = calls.complete(
                            "verify", models.chat(name), ChatVerifier.INSTRUCTIONS, redaction.apply(input));
                    if (!reply.isUsable()) {
                        throw new ModelException(name, ModelException.Kind.MALFORMED_REPLY, "it gave no whole verdict");
                    }
                    return reply.text();
                });
        return new AnswerCheck(question, passages, List.of(verifier));
    }

    /** Fetches and loads it ahead of the first question. Without a chat model, it waits until something is to be verified. */
    @Override
    public Duration run() {
        try {
            if (writesAnswers) {
                requireLoaded();
            }
        } catch (ModelException e) {
            faults.failed(e);
        }
        return BETWEEN_WARMINGS;
    }

    private List<EntailmentVerifier.Probabilities> judge(
            String model, List<EntailmentVerifier.Inference> inferences, Deadline deadline) {
        List<EntailmentModel.Pair> pairs = inferences.stream()
                .map(it -> new EntailmentModel.Pair(it.premise(), it.hypothesis()))
                .toList();
        return models.entailment(model).judge(pairs, deadline.left()).stream()
                .map(it -> new EntailmentVerifier.Probabilities(it.entailment(), it.contradiction()))
                .toList();
    }
}
