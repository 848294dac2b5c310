package dev.lastro.client.model;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Part of a listing.
 *
 * @param nextCursor where the next page starts; null on the last one
 */
public record Page<T>(List<T> items, @Nullable String nextCursor) {

    /** Makes a page of rows that were fetched with a limit of {@code size + 1}. */
    public static <T> Page<T> of(List<T> rows, int size, Function<T, String> cursorAfter) {
        if (rows.size() <= size) {
            return new Page<>(rows, null);
        }
        return new Page<>(rows.subList(0, size), cursorAfter.apply(rows.get(size - 1)));
    }
}
