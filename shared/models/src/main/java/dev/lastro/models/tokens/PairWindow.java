package dev.lastro.models.tokens;

/** Cuts a query and a passage so that a cross-encoder can read them together. The query gets a quarter at most. */
public record PairWindow(Tokenizer tokenizer, int length) {

    private static final int QUERY_SHARE = 4;

    /** RoBERTa's; BERT has one fewer. */
    private static final int SPECIAL_TOKENS = 4;

    public String query(String text) {
        return tokenizer.start(text, length / QUERY_SHARE);
    }

    public String passage(String text, String cutQuery) {
        return tokenizer.start(text, Math.max(1, length - SPECIAL_TOKENS - tokenizer.count(cutQuery)));
    }
}
