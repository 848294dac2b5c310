package dev.lastro.models;

import java.time.Duration;
import java.util.function.Consumer;

/** Writes a reply to a prompt. Safe for many threads. A call that fails throws {@link ModelException} and is not retried. */
public interface ChatModel {
    /** The NAME in {@code lastro.models.NAME}. */
    String name();

    /** Changes with any setting that changes what the model writes. */
    String identity();

    /** Exact if the model's tokenizer is configured, and otherwise by one of OpenAI's. */
    int countTokens(String text);

    Completion complete(String instructions, String input, int maxTokens, Duration timeout);

    /** The same, and meanwhile tells the listener the text so far, on any thread. An interrupt hangs up on the provider. */
    Completion stream(String instructions, String input, int maxTokens, Duration timeout, Consumer<String> listener);

    /** A chat model's reply. The tokens are what the provider billed or, where it does not say, our own count. */
    public record Completion(String text, Ending ending, long inputTokens, long outputTokens) {
        public boolean isUsable() {
            return ending == Ending.COMPLETE && !text.isEmpty();
        }

        /** Only a complete reply's text can be used, but all are billed. */
        public enum Ending {
            COMPLETE,
            CUT_OFF,
            /** The model or a content filter declined, or the model asked for a tool. */
            REFUSED
        }
    }
}
