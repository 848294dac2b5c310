package dev.lastro.models.tokens;

/** Counts text as one model does. Safe for many threads. */
public interface Tokenizer extends AutoCloseable {
    /** The tokens of the text alone. One that spells a special token, such as {@code [SEP]}, is ordinary text. */
    int count(String text);

    /** How many times the model's real tokens {@link #count} gives for ordinary text. */
    default int overcount() {
        return 1;
    }

    /** How many tokens the model adds around each input. */
    int specialTokens();

    @Override
    default void close() {}

    /** As much of the text's start as has at most so many tokens. */
    default String start(String text, int maxTokens) {
        // Bounds the work of cutting a huge text; no real one has longer tokens on average.
        int maxCharsPerToken = 16;
        if (text.length() / maxCharsPerToken <= maxTokens && count(text) <= maxTokens) {
            return text;
        }
        int tooMany = (int) Math.min(text.codePointCount(0, text.length()), (long) maxTokens * maxCharsPerToken);
        int fitting = 0;
        while (tooMany - fitting > 1) {
            int middle = (fitting + tooMany) >>> 1;
            if (count(text.substring(0, text.offsetByCodePoints(0, middle))) <= maxTokens) {
                fitting = middle;
            } else {
                tooMany = middle;
            }
        }
        return text.substring(0, text.offsetByCodePoints(0, fitting));
    }
}
