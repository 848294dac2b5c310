package dev.lastro.cli;

import dev.lastro.cli.ingest.JsonTrees;
import dev.lastro.cli.terminal.CliException;
import dev.lastro.protocol.Lane;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "lanes", description = "Pause and resume the indexing of a lane.")
final class LanesCommand {

    private final Session session;

    LanesCommand(Session session) {
        this.session = session;
    }

    @Command(description = "Stop indexing a lane. It accepts writes until it is full.")
    void pause(@Parameters(paramLabel = "LANE", description = "live or bulk.") String lane) {
        setPaused(lane, true);
    }

    @Command(description = "Index a paused lane again.")
    void resume(@Parameters(paramLabel = "LANE", description = "live or bulk.") String lane) {
        setPaused(lane, false);
    }

    private void setPaused(String lane, boolean paused) {
        if (Lane.named(lane).isEmpty()) {
            throw CliException.misuse("There is no lane \"" + lane + "\". The lanes are live and bulk.");
        }
        session.admin().setPaused(lane, paused);
        session.show(
                JsonTrees.object().put("paused", paused).put("lane", lane),
                (paused ? "Paused" : "Resumed") + " the " + lane + " lane.");
    }
}
