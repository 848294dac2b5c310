package dev.lastro.cli;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.cli.terminal.SafeText;
import dev.lastro.cli.terminal.Terminal;
import dev.lastro.client.model.AnswerReply;
import dev.lastro.client.model.AnswerRequest;
import dev.lastro.client.model.Hit;
import dev.lastro.client.model.TextRange;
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

    private final Session session;

    AskCommand(Session session) {
        this.session = session;
    }

    @Override
    public void run() {
        AnswerRequest request = query.question(count);
        AnswerReply reply = session.documents().ask(request);
        session.show(() -> print(reply));
    }

    private void print(AnswerReply reply) {
        Terminal terminal = session.terminal();
        if (reply.answer() != null) {
            reply.answer().lines().forEach(terminal::print);
            reply.citations().forEach(this::printSource);
        } else {
            terminal.print(reply.message() + " ("
                    + requireNonNullElse(reply.reason(), reply.status().label()) + ")");
            reply.evidence().forEach(this::printSource);
        }
        if (reply.matchedQuestion() != null) {
            terminal.note("This is the cached answer to: " + reply.matchedQuestion());
        }
        session.noteDegraded(reply.degraded());
    }

    private void printSource(AnswerReply.Source source) {
        Terminal terminal = session.terminal();
        Hit hit = source.hit();
        terminal.print("");
        terminal.print(
                "[" + source.number() + "] " + hit.documentId() + (hit.heading() == null ? "" : "  " + hit.heading()));
        if (source.highlights().isEmpty()) {
            terminal.print(INDENT + SafeText.excerpt(hit.text(), EXCERPT_LENGTH));
        }
        for (TextRange sentence : source.highlights()) {
            terminal.print(INDENT + "> " + SafeText.excerpt(sentence.in(hit.text()), EXCERPT_LENGTH));
        }
    }
}
