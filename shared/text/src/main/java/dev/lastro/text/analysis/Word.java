package dev.lastro.text.analysis;

/**
 * A word as it is written, before any language's rules.
 *
 * @param position among the text's words, from 0. A word that is made of others has the position of the first
 * @param start with {@code end}, its place in the text, in chars
 */
public record Word(String text, Kind kind, int position, int start, int end) {

    /** How a word stands to those around it. */
    public enum Kind {
        PLAIN,
        /** A piece of an identifier, such as the 4410 of KX-4410B. */
        PART,
        /** A whole identifier, such as KX-4410B or max_length. */
        IDENTIFIER,
        /** Another reading of words that are there too: e-mail as one word, IT in capitals, a pair of Chinese characters. */
        VARIANT;

        /** Whether such words follow one another, each at a position of its own. */
        public boolean isSequential() {
            return this == PLAIN || this == PART;
        }
    }

    boolean covers(Word other) {
        return start <= other.start && other.end <= end;
    }

    Word as(Kind other) {
        return new Word(text, other, position, start, end);
    }

    /** Another word in the same place. */
    Word respelled(String otherText, Kind otherKind) {
        return new Word(otherText, otherKind, position, start, end);
    }
}
