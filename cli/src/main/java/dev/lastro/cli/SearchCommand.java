package dev.lastro.cli;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.cli.terminal.SafeText;
import dev.lastro.cli.terminal.Terminal;
import dev.lastro.client.model.Hit;
import dev.lastro.client.model.SearchMode;
import dev.lastro.client.model.SearchReply;
import dev.lastro.client.model.SearchRequest;
import dev.lastro.client.model.TextRange;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Stack;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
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

    @Option(names = "--offset", paramLabel = "N", description = "Skip this many hits.")
    @Nullable
    Integer offset;

    @Option(
            names = "--collapse",
            preprocessor = CollapseByDocument.class,
            description = "Show only each document's best passage.")
    boolean collapses;

    @Option(names = "--highlight", description = "Mark the query's words with **.")
    @Nullable
    Boolean highlights;

    @Option(
            names = "--neighbours",
            paramLabel = "N",
            description = "Also show this many passages on either side (0 to 3).")
    @Nullable
    Integer neighbours;

    @Option(
            names = "--min-relevance",
            paramLabel = "X",
            description = "Leave out hits below this relevance, such as 0.3.")
    @Nullable
    Double minRelevance;

    private final Session session;

    SearchCommand(Session session) {
        this.session = session;
    }

    @Override
    public void run() {
        SearchRequest request = new SearchRequest(
                query.text(),
                count,
                mode,
                query.parsedFilter(),
                query.groups,
                collapses ? SearchRequest.Collapse.DOCUMENT : null,
                offset,
                highlights,
                neighbours,
                minRelevance);
        SearchReply reply = session.documents().search(request);
        session.noteDegraded(reply.degraded());
        reply.redacted()
                .forEach(kind -> session.terminal()
                        .note("Personal data (" + kind
                                + ") was taken out of the query, as it is out of the documents."));
        session.show(() -> print(reply.hits()));
    }

    private void print(List<Hit> hits) {
        Terminal terminal = session.terminal();
        if (hits.isEmpty()) {
            terminal.print("No passage matches.");
        }
        for (int i = 0; i < hits.size(); i++) {
            Hit hit = hits.get(i);
            int rank = requireNonNullElse(offset, 0) + i + 1;
            terminal.print(
                    String.format(Locale.ROOT, "%d. %s  (relevance %.2f)", rank, hit.documentId(), hit.relevance()));
            String page = hit.page() == null ? "" : "page " + hit.page();
            String title = requireNonNullElse(hit.title(), "");
            String heading = requireNonNullElse(hit.heading(), "");
            String place = Stream.of(heading.startsWith(title) ? "" : title, heading, page)
                    .filter(part -> !part.isEmpty())
                    .collect(Collectors.joining(" > "));
            Stream.of(place, requireNonNullElse(hit.url(), ""))
                    .filter(line -> !line.isBlank())
                    .forEach(line -> printExcerpt("", line));
            requireNonNullElse(hit.before(), List.<String>of()).forEach(text -> printExcerpt("before: ", text));
            printExcerpt("", marked(hit));
            requireNonNullElse(hit.after(), List.<String>of()).forEach(text -> printExcerpt("after: ", text));
        }
    }

    private void printExcerpt(String label, String text) {
        session.terminal().print(INDENT + label + SafeText.excerpt(text, EXCERPT_LENGTH));
    }

    /** The text with its highlights between stars. It starts near the first of them, or the excerpt might show none. */
    private static String marked(Hit hit) {
        List<TextRange> marks = requireNonNullElse(hit.highlights(), List.of());
        StringBuilder text = new StringBuilder(hit.text());
        for (TextRange mark : marks.reversed()) {
            text.insert(hit.text().offsetByCodePoints(0, mark.end()), "**")
                    .insert(hit.text().offsetByCodePoints(0, mark.start()), "**");
        }
        int skipped = marks.isEmpty() ? 0 : marks.getFirst().start() - EXCERPT_LENGTH / 2;
        return skipped > 0 ? "…" + text.substring(text.offsetByCodePoints(0, skipped)) : text.toString();
    }

    /** The API says {@code "collapse": "document"}, and that word must not become part of the query. */
    static final class CollapseByDocument implements IParameterPreprocessor {
        @Override
        @SuppressWarnings("JdkObsolete") // picocli's signature.
        public boolean preprocess(Stack<String> rest, CommandSpec command, ArgSpec option, Map<String, Object> info) {
            if (!rest.isEmpty() && rest.peek().equals("document")) {
                rest.pop();
            }
            return false;
        }
    }
}
