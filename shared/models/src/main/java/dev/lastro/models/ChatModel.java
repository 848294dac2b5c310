package dev.lastro.models;

import java.time.Duration;

/** Writes a reply to a prompt. Safe for many threads. A call that fails throws {@link ModelException} and is not retried. */
public interface ChatModel {
    /** The NAME in {@code lastro.models.NAME}. */
    String name();

    /** Changes with any setting that changes what the model writes. */
    String identity();

    /** Exact if the model's tokenizer is configured, and otherwise by one of OpenAI's. */
    int countTokens(String text);

    Completion complete(String instructions, String input, int maxTokens, Duration timeout);
}
