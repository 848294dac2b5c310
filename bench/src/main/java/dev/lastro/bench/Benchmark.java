package dev.lastro.bench;

import java.util.Locale;

/** The benchmarks, by the names that the command takes. */
enum Benchmark {
    INDEXING,
    PROVIDER,
    EDITS,
    LIVE,
    SEARCH,
    OVERLOAD,
    SCALE,
    WORKERS,
    KNEE,
    CATALOG;

    void run(Setting setting) {
        switch (this) {
            case INDEXING -> IndexingBenchmark.run(setting);
            case PROVIDER -> ProviderBenchmark.run(setting);
            case EDITS -> EditsBenchmark.run(setting);
            case LIVE -> LiveBenchmark.run(setting);
            case SEARCH -> SearchBenchmark.run(setting);
            case OVERLOAD -> OverloadBenchmark.run(setting);
            case SCALE -> ScaleBenchmark.run(setting);
            case WORKERS -> WorkersBenchmark.run(setting);
            case KNEE -> KneeBenchmark.run(setting);
            case CATALOG -> CatalogBenchmark.run(setting);
        }
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
