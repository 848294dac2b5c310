package dev.lastro.index.search;

import dev.lastro.text.analysis.QueryWord;
import dev.lastro.text.language.Language;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * A passage as ranking sees it, whichever side found it.
 *
 * @param length in words
 * @param cosine 0 for a query without a vector
 * @param positions of those of the query's terms that it has
 */
record Match(long id, long documentKey, Language language, int length, double cosine, Map<String, int[]> positions) {

    /** Where it has the word, under any of its terms. */
    IntStream positionsOf(QueryWord word) {
        return word.in(language).terms().stream()
                .map(positions::get)
                .filter(Objects::nonNull)
                .flatMapToInt(Arrays::stream);
    }

    boolean has(QueryWord word) {
        return hasAny(word.in(language).terms());
    }

    boolean hasAny(List<String> terms) {
        return !Collections.disjoint(positions.keySet(), terms);
    }
}
