package dev.lastro.bench;

import dev.lastro.bench.corpus.DataFolder;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What every benchmark is given: the data, and how many times to measure. */
record BenchOptions(
        DataFolder data,
        int runs,
        @Nullable Path baseline,
        @Nullable Path release,
        String only) {}
