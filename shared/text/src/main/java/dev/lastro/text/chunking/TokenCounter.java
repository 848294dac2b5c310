package dev.lastro.text.chunking;

import java.util.function.ToIntFunction;

/** Measures text against a model's window. */
record TokenCounter(ToIntFunction<String> counter, int maxTokens) {
    /**
     * WordPiece makes one token of a word of any length, so length is bounded too. That also keeps any huge string
     * away from the tokenizer.
     */
    private static final int MAX_CHARS_PER_TOKEN = 16;

    int count(String text) {
        return counter.applyAsInt(text);
    }

    /** The tokens that a text is charged for its length alone. */
    static int leastWeight(int chars) {
        return chars / MAX_CHARS_PER_TOKEN;
    }

    /** A start of the text that has at most this many tokens. */
    String shorten(String text, int tokens) {
        String start = text;
        while (!start.isEmpty() && (leastWeight(start.length()) > tokens || count(start) > tokens)) {
            start = prefix(start, start.length() / 4 * 3);
        }
        return start;
    }

    /** At most this many chars from the start, without half a surrogate pair. */
    static String prefix(String text, int chars) {
        if (text.length() <= chars) {
            return text;
        }
        int end = chars > 0 && Character.isLowSurrogate(text.charAt(chars)) ? chars - 1 : chars;
        return text.substring(0, end).stripTrailing();
    }
}
