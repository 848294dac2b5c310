package dev.lastro.index.statistics;

import dev.lastro.text.language.Language;
import java.util.Set;

/**
 * The size of one tenant's passages in one generation.
 *
 * @param inGeneration about how many all tenants have together
 * @param passagesAtCount how many there were when its terms were last counted; 0 if they never were
 * @param changedSinceCount whether any passage has come or gone since then
 * @param awaitsAnalysis whether some still have the terms of an earlier analyser
 */
public record CorpusSize(
        Set<Language> languages,
        long passages,
        long inGeneration,
        long words,
        long passagesAtCount,
        boolean changedSinceCount,
        boolean awaitsAnalysis) {

    /** The tenant's part of the generation, from 0 to 1. */
    public double share() {
        return passages >= inGeneration ? 1 : (double) passages / inGeneration;
    }
}
