package dev.lastro.bench;

import dev.lastro.bench.corpus.DataFolder;

/** What every benchmark is given: the data, and how many times to measure. */
record BenchOptions(DataFolder data, int runs) {}
