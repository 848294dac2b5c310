package dev.lastro.index.search;

import dev.lastro.client.model.SearchMode;
import dev.lastro.index.filter.Filter;
import dev.lastro.text.language.Language;
import java.util.function.Predicate;

/** What to retrieve. */
public record Query(String text, SearchMode mode, Filter filter, SearchOptions options) {

    /**
     * The query as the searched generation's model embeds it.
     *
     * @param baseline its cosine with text that has nothing to do with it
     * @param knows the languages in which that model's vectors are worth trusting
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Vector(float[] values, double baseline, Predicate<Language> knows) {

        /** A cosine on a scale that every model shares: 0 for unrelated text, and 1 for the same text. */
        public double closeness(double cosine) {
            return baseline >= 1 ? 0 : (cosine - baseline) / (1 - baseline);
        }
    }
}
