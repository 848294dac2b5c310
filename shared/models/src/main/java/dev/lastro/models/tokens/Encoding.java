package dev.lastro.models.tokens;

/**
 * One input of a model, special tokens included.
 *
 * @param typeIds which of two texts each token belongs to. A BERT cross-encoder scores wrongly without them
 */
@SuppressWarnings("ArrayRecordComponent")
public record Encoding(long[] ids, long[] typeIds) {

    public static Encoding ofOneText(long[] ids) {
        return new Encoding(ids, new long[ids.length]);
    }
}
