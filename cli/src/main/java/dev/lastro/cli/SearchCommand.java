package dev.lastro.cli;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.cli.terminal.SafeText;
import dev.lastro.cli.terminal.Terminal;
import dev.lastro.client.model.Hit;
import dev.lastro.client.model.SearchMode;
import dev.lastro.client.model.SearchReply;
import dev.lastro.client.model.SearchRequest;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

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
    SearchMode mode;

    private final Session session;

    SearchCommand(Session session) {
        this.session = session;
    }

    @Override
    public void run() {
        SearchRequest request = query.search(count, mode);
        SearchReply reply = session.documents().search(request);
        session.noteDegraded(reply.degraded());
        session.show(() -> print(reply.hits()));
    }

    private void print(List<Hit> hits) {
        Terminal terminal = session.terminal();
        if (hits.isEmpty()) {
            terminal.print("No passage matches.");
        }
        for (int i = 0; i < hits.size(); i++) {
            Hit hit = hits.get(i);
            terminal.print(String.format(Locale.ROOT, "%d. %s  (%.3f)", i + 1, hit.documentId(), hit.score()));
            String page = hit.page() == null ? "" : "page " + hit.page();
            String title = requireNonNullElse(hit.title(), "");
            String heading = requireNonNullElse(hit.heading(), "");
            String place = Stream.of(heading.startsWith(title) ? "" : title, heading, page)
                    .filter(part -> !part.isEmpty())
                    .collect(Collectors.joining(" > "));
            Stream.of(place, requireNonNullElse(hit.url(), ""), hit.text())
                    .filter(line -> !line.isBlank())
                    .forEach(line -> terminal.print(INDENT + SafeText.excerpt(line, EXCERPT_LENGTH)));
        }
    }
}
