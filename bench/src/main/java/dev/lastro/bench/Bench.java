package dev.lastro.bench;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.bench.corpus.DataFolder;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command {@code ./lastro bench}. */
@Command(name = "lastro bench", description = "Measures Lastro beside its peers. docs/benchmarks.md gives the methods.")
public final class Bench implements Callable<Integer> {

    private static final int MIN_RUNS = 3;

    @Parameters(
            paramLabel = "NAME",
            description = "Of ${COMPLETION-CANDIDATES}. By default all but plateau, which takes two hours.")
    private List<Benchmark> benchmarks = List.copyOf(EnumSet.complementOf(EnumSet.of(Benchmark.PLATEAU)));

    @Option(names = "--data", paramLabel = "DIR", description = "Holds the data sets.")
    private @Nullable Path data;

    @Option(names = "--runs", paramLabel = "N", description = "How many times to measure; ${DEFAULT-VALUE} or more.")
    private int runs = MIN_RUNS;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this.")
    boolean help;

    @Option(
            names = "--baseline",
            paramLabel = "JAR",
            description = "Another build, for fairness to set one tenant's rate against.")
    private @Nullable Path baseline;

    @Option(
            names = "--release",
            paramLabel = "DIR",
            description = "A clone of another release, for start to set the launcher against.")
    private @Nullable Path release;

    @Option(
            names = "--only",
            paramLabel = "TEXT",
            description = "Runs only the scenarios of fairness that have this in their names.")
    private String only = "";

    private Bench() {}

    public static void main(String... args) {
        System.exit(new CommandLine(new Bench())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() {
        if (runs < MIN_RUNS) {
            return misuse("--runs must be " + MIN_RUNS + " or more, or a median would say little");
        }
        if (data == null && !List.of(Benchmark.START, Benchmark.CATALOG).containsAll(benchmarks)) {
            return misuse("--data DIR is needed; docs/benchmarks.md says what it holds");
        }
        System.out.printf(
                "%d processors, %s on %s, Java %s. Medians of %d runs, with their ranges.%n",
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("os.name"),
                System.getProperty("os.arch"),
                Runtime.version(),
                runs);
        BenchOptions setting =
                new BenchOptions(new DataFolder(requireNonNullElse(data, Path.of(""))), runs, baseline, release, only);
        try {
            benchmarks.forEach(benchmark -> benchmark.run(setting));
        } catch (IllegalArgumentException e) {
            return misuse(String.valueOf(e.getMessage()));
        }
        return CommandLine.ExitCode.OK;
    }

    private static int misuse(String message) {
        System.err.println(message);
        return CommandLine.ExitCode.USAGE;
    }

    /** The benchmarks, by the names that the command takes. */
    enum Benchmark {
        INDEXING,
        PROVIDER,
        EDITS,
        LIVE,
        SEARCH,
        MILLION,
        REPLICA,
        KEYWORDS,
        ANSWERS,
        EVIDENCE,
        GENERATION,
        FILES,
        REDACTION,
        OVERLOAD,
        FAIRNESS,
        ERASURE,
        SCALE,
        WORKERS,
        KNEE,
        REWRITES,
        PLATEAU,
        START,
        CATALOG;

        void run(BenchOptions setting) {
            switch (this) {
                case INDEXING -> IndexingBenchmark.run(setting);
                case PROVIDER -> ProviderBenchmark.run(setting);
                case EDITS -> EditsBenchmark.run(setting);
                case LIVE -> LiveBenchmark.run(setting);
                case SEARCH -> SearchBenchmark.run(setting);
                case MILLION -> SearchBenchmark.runOnAMillion(setting);
                case REPLICA -> ReplicaBenchmark.run(setting);
                case KEYWORDS -> KeywordsBenchmark.run(setting);
                case ANSWERS -> AnswersBenchmark.run(setting);
                case EVIDENCE -> EvidenceBenchmark.run(setting);
                case GENERATION -> GenerationBenchmark.run(setting);
                case FILES -> FilesBenchmark.run(setting);
                case REDACTION -> RedactionBenchmark.run(setting);
                case OVERLOAD -> OverloadBenchmark.run(setting);
                case FAIRNESS -> FairnessBenchmark.run(setting);
                case ERASURE -> ErasureBenchmark.run(setting);
                case SCALE -> ScaleBenchmark.run(setting);
                case WORKERS -> WorkersBenchmark.run(setting);
                case KNEE -> KneeBenchmark.run(setting);
                case REWRITES -> RewritesBenchmark.run(setting);
                case PLATEAU -> RewritesBenchmark.runPaced(setting);
                case START -> StartBenchmark.run(setting);
                case CATALOG -> CatalogBenchmark.run(setting);
            }
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
