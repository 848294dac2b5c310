package dev.lastro.cli;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.cli.terminal.SafeText;
import dev.lastro.cli.terminal.Terminal;
import dev.lastro.client.model.AnswerReply;
import dev.lastro.client.model.AnswerRequest;
import dev.lastro.client.model.Claim;
import dev.lastro.client.model.ClaimEvent;
import dev.lastro.client.model.Hit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "ask", description = "Answer a question from the documents, with citations.")
final class AskCommand implements Runnable {
    private static final int EXCERPT_LENGTH = 300;
    private static final String INDENT = "    ";

    @Mixin
    QueryOptions query = new QueryOptions();

    @Option(names = "-k", paramLabel = "N", description = "The most passages to answer from (5).")
    @Nullable
    Integer count;

    @Option(names = "--instructions", paramLabel = "TEXT", description = "The answer's tone, format or language.")
    @Nullable
    String instructions;

    @Option(
            names = "--after",
            paramLabel = "QUESTION",
            description = "An earlier question, which this one follows up. May be repeated.")
    List<String> earlier = new ArrayList<>();

    private final Session session;

    /** The pieces of the answer that have been printed. */
    private final List<String> shown = new ArrayList<>();

    AskCommand(Session session) {
        this.session = session;
    }

    @Override
    public void run() {
        AnswerRequest request = new AnswerRequest(
                query.text(),
                count,
                query.parsedFilter(),
                query.groups,
                earlier.isEmpty()
                        ? null
                        : earlier.stream().map(AnswerRequest.Turn::user).toList(),
                instructions);
        AnswerReply reply = session.json
                ? session.documents().ask(request)
                : session.documents().ask(request, this::print);
        session.show(() -> print(reply));
    }

    private void print(ClaimEvent claim) {
        if (claim.index() < shown.size()) {
            retract("The answer was rewritten:");
            shown.subList(claim.index(), shown.size()).clear();
            session.terminal().append(String.join("", shown));
        }
        shown.add(claim.markdown());
        session.terminal().append(claim.markdown());
    }

    private void print(AnswerReply reply) {
        Terminal terminal = session.terminal();
        String answer = requireNonNullElse(reply.answer(), "");
        String printed = String.join("", shown);
        if (!answer.startsWith(printed)) {
            retract(
                    answer.isEmpty()
                            ? "That answer could not be finished, and is withdrawn."
                            : "The answer was rewritten:");
            printed = "";
        }
        if (answer.isEmpty()) {
            terminal.print(reply.message() + " ("
                    + requireNonNullElse(reply.reason(), reply.status().label()) + ")");
        } else {
            terminal.append(answer.substring(printed.length()) + "\n");
        }
        (answer.isEmpty() ? reply.evidence() : reply.citations())
                .forEach(source -> printSource(source, reply.claims()));
        if (!earlier.isEmpty()) {
            terminal.note("Searched for: " + reply.searchedFor());
        }
        if (reply.matchedQuestion() != null) {
            terminal.note("This is the cached answer to: " + reply.matchedQuestion());
        }
        session.noteDegraded(reply.degraded());
    }

    private void retract(String note) {
        session.terminal().print("");
        session.terminal().note(note);
    }

    private void printSource(AnswerReply.Source source, List<Claim> claims) {
        Terminal terminal = session.terminal();
        Hit hit = source.hit();
        terminal.print("");
        terminal.print(
                "[" + source.number() + "] " + hit.documentId() + (hit.heading() == null ? "" : "  " + hit.heading()));
        List<String> quotes = claims.stream()
                .filter(claim -> claim.citations().contains(source.number()))
                .flatMap(claim -> Stream.ofNullable(claim.quote())
                        .filter(quote ->
                                claim.citations().size() == 1 || hit.text().contains(quote)))
                .distinct()
                .toList();
        List<String> marked = quotes.isEmpty()
                ? source.highlights().stream()
                        .map(sentence -> sentence.in(hit.text()))
                        .toList()
                : quotes;
        if (marked.isEmpty()) {
            terminal.print(INDENT + SafeText.excerpt(hit.text(), EXCERPT_LENGTH));
        }
        marked.forEach(sentence -> terminal.print(INDENT + "> " + SafeText.excerpt(sentence, EXCERPT_LENGTH)));
    }
}
