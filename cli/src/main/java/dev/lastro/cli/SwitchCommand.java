package dev.lastro.cli;

import dev.lastro.client.RequestRefusedException;
import dev.lastro.client.model.AliasReply;
import dev.lastro.client.model.GateVerdict;
import dev.lastro.client.model.GenerationState;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "switch", description = "Search another generation, if it passes the quality gate.")
final class SwitchCommand implements Runnable {

    @Parameters(arity = "0..1", paramLabel = "GENERATION", description = "Its number (the newest that is ready).")
    @Nullable
    Integer generation;

    @Option(names = "--force", description = "Skip the quality gate.")
    boolean force;

    private final Session session;
    private final GenerationsCommand generations;

    SwitchCommand(Session session) {
        this.session = session;
        this.generations = new GenerationsCommand(session);
    }

    @Override
    public void run() {
        switchTo(
                generation != null
                        ? generation
                        : generations.newest(
                                GenerationState.READY,
                                "No generation is ready. `lastro generations` lists them, and `lastro rebuild` makes one."),
                force);
    }

    private void switchTo(int target, boolean skipGate) {
        AliasReply reply;
        try {
            reply = session.collectionAdmin().switchTo(target, skipGate);
        } catch (RequestRefusedException e) {
            Optional.ofNullable(e.problem().gate()).ifPresent(this::showWorse);
            throw e;
        }
        if (reply.gate() != null) {
            session.terminal().note(reply.gate().reason() + ".");
        }
        String way = reply.previous() == null
                ? ""
                : " Generation " + reply.previous() + " is kept current for `lastro rollback`.";
        session.show("Searching generation " + target + "." + way);
    }

    private void showWorse(GateVerdict gate) {
        for (GateVerdict.Drop drop : gate.worse()) {
            session.terminal()
                    .note(String.format(Locale.ROOT, "%.2f -> %.2f  %s", drop.before(), drop.after(), drop.question()));
        }
    }

    /** The way back is for when something is wrong, so no gate stands in it. */
    @Command(name = "rollback", description = "Search the previous generation again.")
    record Rollback(Session session) implements Runnable {
        @Override
        public void run() {
            SwitchCommand command = new SwitchCommand(session);
            command.switchTo(
                    command.generations.newest(GenerationState.PREVIOUS, "There is no previous generation."), true);
        }
    }
}
