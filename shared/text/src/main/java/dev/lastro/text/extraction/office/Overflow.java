package dev.lastro.text.extraction.office;

import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** A text that is too long for its cell runs over the empty cells beside it, whose fills show it even if it is white. */
record Overflow(IntPredicate isEmpty, IntPredicate isFilled) {

    /** Of a column that has the usual width. */
    private static final int CHARACTERS_A_COLUMN = 8;

    boolean reachesAFill(int column, String text) {
        return IntStream.of(-1, 1)
                .anyMatch(step -> IntStream.iterate(
                                column + step, next -> next >= 0 && isEmpty.test(next), next -> next + step)
                        .limit(1 + text.length() / CHARACTERS_A_COLUMN)
                        .anyMatch(isFilled));
    }
}
