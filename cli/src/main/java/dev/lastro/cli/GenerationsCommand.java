package dev.lastro.cli;

import dev.lastro.cli.terminal.CliException;
import dev.lastro.cli.terminal.Table;
import dev.lastro.client.model.GenerationReply;
import dev.lastro.client.model.GenerationState;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "generations", description = "List a collection's generations, or drop one.")
final class GenerationsCommand implements Runnable {

    private final Session session;

    GenerationsCommand(Session session) {
        this.session = session;
    }

    @Override
    public void run() {
        list();
    }

    @Command(description = "List the generations.")
    void list() {
        session.show(
                Table.of(session.collectionAdmin().generations())
                        .column("generation", GenerationReply::generation)
                        .column("state", GenerationReply::state)
                        .column("model", GenerationReply::model)
                        .column("max_tokens", GenerationReply::maxTokens)
                        .column("documents", GenerationReply::documents)
                        .column("pending", GenerationReply::pending)
                        .column("failed", GenerationReply::failed)
                        .column("created_at", GenerationReply::createdAt),
                "There are no generations.");
    }

    @Command(description = "Drop a generation that is not the active one.")
    void drop(@Parameters(paramLabel = "GENERATION", description = "Its number.") int generation) {
        session.collectionAdmin().dropGeneration(generation);
        session.show("Dropped generation " + generation + ".");
    }

    Optional<GenerationReply> numbered(int generation) {
        return session.collectionAdmin().generations().stream()
                .filter(each -> each.generation() == generation)
                .findFirst();
    }

    /** The number of the newest generation in this state. */
    int newest(GenerationState state, String ifNone) {
        return session.collectionAdmin().generations().reversed().stream()
                .filter(each -> each.state() == state)
                .findFirst()
                .orElseThrow(() -> new CliException(ifNone))
                .generation();
    }
}
