package dev.lastro.cli;

import dev.lastro.cli.client.JsonTrees;
import dev.lastro.cli.client.Request;
import dev.lastro.cli.terminal.SafeText;
import dev.lastro.cli.terminal.Terminal;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "search", description = "Find the passages that best match a text.")
final class SearchCommand implements Runnable {

    private static final int EXCERPT_LENGTH = 300;
    private static final String INDENT = "   ";

    @Mixin
    QueryOptions query = new QueryOptions();

    @Option(names = "-k", paramLabel = "N", description = "How many passages to show (10).")
    @Nullable
    Integer count;

    @Option(names = "--mode", paramLabel = "MODE", description = "hybrid (the default), vector or keyword.")
    @Nullable
    String mode;

    private final Session session;

    SearchCommand(Session session) {
        this.session = session;
    }

    @Override
    public void run() {
        ObjectNode search = query.request("query");
        JsonTrees.putIfGiven(search, "k", count);
        JsonTrees.putIfGiven(search, "mode", mode);
        JsonNode reply = session.api().call(Request.post(session.collectionPath() + "/search", search));
        session.noteDegraded(reply);
        session.show(reply, () -> print(reply.path("hits")));
    }

    private void print(JsonNode hits) {
        Terminal terminal = session.terminal();
        if (hits.isEmpty()) {
            terminal.print("No passage matches.");
        }
        for (int i = 0; i < hits.size(); i++) {
            JsonNode hit = hits.path(i);
            terminal.print(String.format(
                    Locale.ROOT,
                    "%d. %s  (%.3f)",
                    i + 1,
                    hit.path("document_id").asString(""),
                    hit.path("score").asDouble(0)));
            String page = hit.hasNonNull("page") ? "page " + hit.path("page") : "";
            String title = hit.path("title").asString("");
            String heading = hit.path("heading").asString("");
            String place = Stream.of(heading.startsWith(title) ? "" : title, heading, page)
                    .filter(part -> !part.isEmpty())
                    .collect(Collectors.joining(" > "));
            Stream.of(place, hit.path("url").asString(""), hit.path("text").asString(""))
                    .filter(line -> !line.isBlank())
                    .forEach(line -> terminal.print(INDENT + SafeText.excerpt(line, EXCERPT_LENGTH)));
        }
    }
}
