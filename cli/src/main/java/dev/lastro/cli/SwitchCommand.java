package dev.lastro.cli;

import dev.lastro.cli.client.ApiException;
import dev.lastro.cli.client.JsonTrees;
import dev.lastro.cli.client.Request;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "switch", description = "Search another generation, if it passes the quality gate.")
final class SwitchCommand implements Runnable {

    @Parameters(arity = "0..1", paramLabel = "GENERATION", description = "Its number (the newest that is ready).")
    @Nullable
    Integer generation;

    @Option(names = "--force", description = "Skip the quality gate.")
    boolean force;

    private final Session session;
    private final GenerationLookup generations;

    SwitchCommand(Session session) {
        this.session = session;
        this.generations = new GenerationLookup(session);
    }

    @Override
    public void run() {
        switchTo(
                generation != null
                        ? generation
                        : generations.inState(
                                "ready",
                                "No generation is ready. `lastro generations` lists them, and `lastro rebuild` makes one."),
                force);
    }

    private void switchTo(int target, boolean skipGate) {
        JsonNode reply;
        try {
            reply = session.admin()
                    .call(Request.put(
                            session.collectionPath() + "/alias",
                            JsonTrees.object().put("generation", target).put("force", skipGate)));
        } catch (ApiException e) {
            if (e.hasCode("quality_gate")) {
                generations.find("generation", target).ifPresent(refused -> showWorse(refused.path("gate")));
            }
            throw e;
        }
        if (reply.hasNonNull("gate")) {
            session.terminal().note(reply.path("gate").path("reason").asString() + ".");
        }
        String way = reply.hasNonNull("previous")
                ? " Generation " + reply.path("previous") + " is kept current for `lastro rollback`."
                : "";
        session.show(reply, "Searching generation " + target + "." + way);
    }

    private void showWorse(JsonNode gate) {
        for (JsonNode question : gate.path("worse")) {
            session.terminal()
                    .note(String.format(
                            Locale.ROOT,
                            "%.2f -> %.2f  %s",
                            question.path("before").asDouble(),
                            question.path("after").asDouble(),
                            question.path("question").asString()));
        }
    }

    /** The way back is for when something is wrong, so no gate stands in it. */
    @Command(name = "rollback", description = "Search the previous generation again.")
    record Rollback(Session session) implements Runnable {
        @Override
        public void run() {
            SwitchCommand command = new SwitchCommand(session);
            command.switchTo(command.generations.inState("previous", "There is no previous generation."), true);
        }
    }
}
