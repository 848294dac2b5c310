package dev.lastro.server.api.answer;

import dev.lastro.models.ModelSpec;
import dev.lastro.models.registry.Models;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * The settings under {@code lastro.answers}.
 *
 * @param model the name of an {@code openai-chat} model; with none, questions get evidence only
 * @param verifier the name of a chat or entailment model that judges each claim; with none, only the fixed rules do
 * @param timeout the deadline of one answer, retrieval and retries included
 * @param contextTokens the most that the passages in a prompt may add up to; Ollama cuts a longer prompt silently
 * @param replyTokens the most that a model may write, hidden reasoning included
 * @param minEvidence the relevance that the best passage needs in a large tenant; with 0, any passage found will do
 * @param rerankBorderline whether the presets {@code reranker} and {@code multilingual} help to judge a question whose relevance is near that
 */
@ConfigurationProperties("lastro.answers")
public record AnswerSettings(
        @Nullable String model,
        @Nullable String verifier,
        Duration timeout,
        int contextTokens,
        int replyTokens,
        double minEvidence,
        boolean rerankBorderline,
        Retry retry) {

    /** The first wait is at most {@code base}, and each ceiling is twice the last, up to {@code cap}. */
    public record Retry(int attempts, Duration base, Duration cap) {}

    public AnswerSettings {
        model = model == null || model.isBlank() ? null : model;
        verifier = verifier == null || verifier.isBlank() || verifier.equals("none") ? null : verifier;

        require(timeout.isPositive(), "timeout must be positive");
        require(contextTokens > 0, "context-tokens must be positive");
        require(replyTokens > 0, "reply-tokens must be positive");
        require(minEvidence >= 0 && minEvidence <= 1, "min-evidence is a relevance, from 0 to 1");
        require(retry.attempts() > 0, "retry.attempts must be 1 or more");
        require(retry.base().compareTo(retry.cap()) <= 0, "retry.base must not exceed lastro.answers.retry.cap");
    }

    /** Empty without a chat model, whose calls it is there to save, and if a remote model has taken the preset's name. */
    public Optional<String> borderlineReranker(Models models) {
        return Optional.of("reranker")
                .filter(name ->
                        rerankBorderline && model != null && models.spec(name) instanceof ModelSpec.OnnxReranker);
    }

    /** The same for the embedding model that knows any language. */
    public Optional<String> borderlineEmbedder(Models models) {
        return Optional.of("multilingual")
                .filter(name ->
                        rerankBorderline && model != null && models.spec(name) instanceof ModelSpec.OnnxEmbedder);
    }

    private static void require(boolean holds, String problem) {
        if (!holds) {
            throw new IllegalArgumentException("lastro.answers." + problem);
        }
    }
}
