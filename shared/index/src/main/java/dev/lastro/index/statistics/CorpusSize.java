package dev.lastro.index.statistics;

import dev.lastro.text.language.Language;
import java.util.Set;

/**
 * The size of one tenant's passages in one generation.
 *
 * @param passagesAtCount how many there were when its terms were last counted; 0 if they never were
 * @param changedSinceCount whether any passage has come or gone since then
 * @param awaitsAnalysis whether some still have the terms of an earlier analyser
 */
public record CorpusSize(
        Set<Language> languages,
        long passages,
        long words,
        long passagesAtCount,
        boolean changedSinceCount,
        boolean awaitsAnalysis) {}
