package dev.lastro.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "generations", description = "List a collection's generations, or drop one.")
final class GenerationsCommand implements Runnable {

    private final Session session;
    private final GenerationLookup generations;

    GenerationsCommand(Session session) {
        this.session = session;
        this.generations = new GenerationLookup(session);
    }

    @Override
    public void run() {
        list();
    }

    @Command(description = "List the generations.")
    void list() {
        session.showItems(
                generations.fetch(),
                "There are no generations.",
                "generation",
                "state",
                "model",
                "max_tokens",
                "documents",
                "pending",
                "failed",
                "created_at");
    }

    @Command(description = "Drop a generation that is not the active one.")
    void drop(@Parameters(paramLabel = "GENERATION", description = "Its number.") int generation) {
        generations.drop(generation);
    }
}
