package dev.lastro.bench;

import static java.util.Objects.requireNonNull;

import dev.lastro.bench.measure.Goal;
import dev.lastro.bench.measure.Report;
import dev.lastro.bench.measure.Sample;
import dev.lastro.bench.measure.Turns;
import dev.lastro.bench.rig.Waiting;
import dev.lastro.testing.servers.TemporaryHome;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** How long the launcher takes to start each role and to run a search, beside the launcher of another release. */
final class StartBenchmark {

    /** Long enough for a launcher's work in the background to end. */
    private static final Duration SETTLING = Duration.ofSeconds(45);

    private record Launcher(String name, Path root, TemporaryHome home) {
        Launcher(String name, Path root) {
            this(name, root, TemporaryHome.erased(Map.of()));
        }

        void run(String... arguments) {
            home.run(root.resolve("lastro").toString(), List.of(arguments));
        }
    }

    private final Launcher own;
    private final Launcher other;
    private final int runs;

    private StartBenchmark(Path release, int runs) {
        this.own = new Launcher("This build", Path.of(System.getProperty("lastro.root")));
        this.other = new Launcher("The release", release.toAbsolutePath());
        this.runs = runs;
    }

    static void run(BenchOptions setting) {
        if (setting.release() == null) {
            Report.heading("Starting is not measured without --release DIR");
            return;
        }
        StartBenchmark benchmark = new StartBenchmark(setting.release(), setting.runs());
        List<Launcher> both = List.of(benchmark.own, benchmark.other);
        both.forEach(launcher -> launcher.run("demo"));
        Waiting.pause(SETTLING);
        for (String role : List.of("api", "worker")) {
            benchmark.compare("./lastro start " + role, Goal.atMost(0.35), launcher -> {
                launcher.run("stop", role);
                return Sample.secondsOf(() -> launcher.run("start", role));
            });
        }
        ToDoubleFunction<Launcher> search =
                launcher -> Sample.secondsOf(() -> launcher.run("search", "holiday allowance"));

        benchmark.compare("./lastro search", Goal.atMost(0.5), search);
        both.forEach(launcher -> launcher.run("down"));
    }

    private void compare(String command, Goal goal, ToDoubleFunction<Launcher> seconds) {
        Report.heading("%s", command);
        Map<Launcher, Sample> times = Turns.take(runs, List.of(own, other), seconds);
        times.forEach((launcher, sample) -> Report.row(launcher.name(), sample, "s"));
        Report.figure(
                "This build over the release",
                requireNonNull(times.get(own)).median()
                        / requireNonNull(times.get(other)).median(),
                goal);
    }
}
