package dev.lastro.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lastro.cli.ingest.JsonTrees;
import dev.lastro.cli.terminal.CliException;
import dev.lastro.protocol.Lane;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "lanes", description = "Pause and resume the indexing of a lane.")
final class LanesCommand {

    private static final Duration POLL = Duration.ofMillis(200);
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

    private final Session session;

    LanesCommand(Session session) {
        this.session = session;
    }

    @Command(description = "Stop indexing a lane. It accepts writes until it is full.")
    void pause(@Parameters(paramLabel = "LANE", description = "live or bulk.") String lane)
            throws InterruptedException {
        setPaused(lane, true);
    }

    @Command(description = "Index a paused lane again.")
    void resume(@Parameters(paramLabel = "LANE", description = "live or bulk.") String lane)
            throws InterruptedException {
        setPaused(lane, false);
    }

    private void setPaused(String lane, boolean paused) throws InterruptedException {
        if (Lane.named(lane).isEmpty()) {
            throw CliException.misuse("There is no lane \"" + lane + "\". The lanes are live and bulk.");
        }
        session.admin().setPaused(lane, paused);
        boolean holds = !paused || awaitNoConsumers(lane);
        session.show(
                JsonTrees.object().put("paused", paused).put("lane", lane),
                holds
                        ? (paused ? "Paused" : "Resumed") + " the " + lane + " lane."
                        : "Pausing the " + lane + " lane: workers have yet to stop.");
    }

    private boolean awaitNoConsumers(String lane) throws InterruptedException {
        long deadline = System.nanoTime() + LONGEST_WAIT.toNanos();
        while (isConsumed(lane) && System.nanoTime() < deadline) {
            Thread.sleep(POLL);
        }
        return !isConsumed(lane);
    }

    private boolean isConsumed(String lane) {
        return requireNonNullElse(
                        requireNonNull(session.admin().status().lanes().get(lane))
                                .consumers(),
                        0)
                > 0;
    }
}
