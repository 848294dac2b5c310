package dev.lastro.models;

import java.time.Duration;
import java.util.List;

/** Turns text into vectors. Safe for many threads. A call that fails throws {@link ModelException} and is not retried. */
public interface EmbeddingModel extends AutoCloseable {
    /** The NAME in {@code lastro.models.NAME}. */
    String name();

    /** The same across restarts and machines for as long as stored vectors stay valid; it does not depend on the name. */
    String identity();

    /** The most tokens of text in one passage, with special tokens and the prefix already subtracted. */
    int window();

    /**
     * The limit, as {@link #countTokens} counts, for passages of at most so many real tokens. Where the count is an
     * estimate, only the window needs all its caution.
     */
    default int passageLimit(int tokens) {
        return Math.min(window(), tokens);
    }

    /** Counts with the model's own tokenizer, without special tokens. */
    int countTokens(String text);

    /** Whether the model understands a language, given by its name, such as {@code english}. */
    boolean knows(String language);

    /** Embeds all the texts or none. A text longer than the window is rejected, never cut. */
    Embeddings embedPassages(List<String> texts, Urgency urgency, Admission admission);

    /** Embeds one query, cut to the window if need be, without waiting behind any passage. */
    Embeddings embedQuery(String text, Duration timeout);

    @Override
    void close();
}
