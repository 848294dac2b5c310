package dev.lastro.server.api.answer;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * The settings under {@code lastro.answers}.
 *
 * @param model the name of an {@code openai-chat} model; with none, questions get evidence only
 * @param verifier the name of one that has the last word on each answer
 * @param timeout the deadline of one answer, retrieval and retries included
 * @param contextTokens the most that the passages in a prompt may add up to; Ollama cuts a longer prompt silently
 * @param replyTokens the most that a model may write, hidden reasoning included
 * @param minEvidence the strength that the best passage needs; with 0, any passage found will do
 */
@ConfigurationProperties("lastro.answers")
public record AnswerSettings(
        @Nullable String model,
        @Nullable String verifier,
        Duration timeout,
        int contextTokens,
        int replyTokens,
        double minEvidence,
        Retry retry) {

    /** The first wait is at most {@code base}, and each ceiling is twice the last, up to {@code cap}. */
    public record Retry(int attempts, Duration base, Duration cap) {}

    public AnswerSettings {
        model = model == null || model.isBlank() ? null : model;
        verifier = verifier == null || verifier.isBlank() ? null : verifier;
        require(verifier == null || model != null, "verifier needs lastro.answers.model");
        require(timeout.isPositive(), "timeout must be positive");
        require(contextTokens > 0, "context-tokens must be positive");
        require(replyTokens > 0, "reply-tokens must be positive");
        require(minEvidence >= 0, "min-evidence must not be negative");
        require(retry.attempts() > 0, "retry.attempts must be 1 or more");
        require(retry.base().compareTo(retry.cap()) <= 0, "retry.base must not exceed lastro.answers.retry.cap");
    }

    private static void require(boolean holds, String problem) {
        if (!holds) {
            throw new IllegalArgumentException("lastro.answers." + problem);
        }
    }
}
