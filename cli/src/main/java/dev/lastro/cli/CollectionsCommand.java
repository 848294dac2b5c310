package dev.lastro.cli;

import dev.lastro.cli.client.JsonTrees;
import dev.lastro.cli.client.Request;
import dev.lastro.cli.terminal.Table;
import dev.lastro.text.redaction.PersonalData;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "collections", description = "List, show, create and change collections.")
final class CollectionsCommand implements Runnable {

    private final Session session;

    CollectionsCommand(Session session) {
        this.session = session;
    }

    @Override
    public void run() {
        list();
    }

    @Command(description = "List the collections.")
    void list() {
        session.showItems(
                session.admin().call(Request.get("/v1/collections")),
                "There are no collections.",
                "name",
                "model",
                "language",
                "generation");
    }

    @Command(description = "Show a collection's settings.")
    void show(@Parameters(arity = "0..1", paramLabel = "NAME", description = "The collection.") @Nullable String name) {
        callAndShow(Request.get(session.collectionPath(name)));
    }

    @Command(description = "Create a collection, or change its settings.")
    void put(
            @Parameters(arity = "0..1", paramLabel = "NAME", description = "The collection.") @Nullable String name,
            @Option(names = "--model", paramLabel = "NAME", description = "The embedding model.") @Nullable
                    String model,
            @Option(names = "--language", paramLabel = "LANGUAGE", description = "For documents that name none.")
                    @Nullable
                    String language,
            @Option(
                            names = "--redact",
                            split = ",",
                            paramLabel = "KIND",
                            description = "The kinds of personal data to redact, all or none.")
                    @Nullable
                    List<String> kinds,
            @Option(
                            names = "--exempt",
                            split = ",",
                            paramLabel = "FIELD",
                            description = "Metadata fields to keep as sent, or none.")
                    @Nullable
                    List<String> exempt,
            @Option(
                            names = "--search-cache",
                            paramLabel = "TIME",
                            converter = Times.Span.class,
                            description = "How long to reuse the results of a search; 0s for not at all.")
                    @Nullable
                    Duration searchCache) {
        ObjectNode settings = JsonTrees.object();
        JsonTrees.putIfGiven(settings, "model", model);
        JsonTrees.putIfGiven(settings, "language", language);
        JsonTrees.putIfGiven(settings, "search_cache_seconds", searchCache == null ? null : searchCache.toSeconds());
        ObjectNode redact = settings.putObject("redact");
        JsonTrees.putIfGiven(redact, "kinds", spelledOut(kinds));
        JsonTrees.putIfGiven(redact, "exempt", List.of("none").equals(exempt) ? List.of() : exempt);
        if (redact.isEmpty()) {
            settings.remove("redact");
        }
        callAndShow(Request.put(session.collectionPath(name), settings));
    }

    private static @Nullable List<String> spelledOut(@Nullable List<String> kinds) {
        if (List.of("all").equals(kinds)) {
            return Stream.of(PersonalData.values()).map(PersonalData::label).toList();
        }
        return List.of("none").equals(kinds) ? List.of() : kinds;
    }

    private void callAndShow(Request request) {
        JsonNode collection = session.admin().call(request);
        session.show(collection, () -> Table.printFields(session.terminal(), collection));
    }
}
