package dev.lastro.cli;

import dev.lastro.cli.client.JsonTrees;
import dev.lastro.cli.client.Request;
import dev.lastro.cli.terminal.SafeText;
import dev.lastro.cli.terminal.Terminal;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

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
        ObjectNode question = query.request("question");
        JsonTrees.putIfGiven(question, "k", count);
        JsonNode reply = session.api().call(Request.post(session.collectionPath() + "/answers", question));
        session.show(reply, () -> print(reply));
    }

    private void print(JsonNode reply) {
        Terminal terminal = session.terminal();
        boolean answered = reply.hasNonNull("answer");
        if (answered) {
            reply.path("answer").asString().lines().forEach(terminal::print);
        } else {
            String cause =
                    reply.path(reply.hasNonNull("reason") ? "reason" : "status").asString("");
            terminal.print(reply.path("message").asString("") + " (" + cause + ")");
        }
        reply.path(answered ? "citations" : "evidence").forEach(this::printSource);
        if (reply.hasNonNull("matched_question")) {
            terminal.note("This is the cached answer to: "
                    + reply.path("matched_question").asString());
        }
        session.noteDegraded(reply);
    }

    private void printSource(JsonNode source) {
        Terminal terminal = session.terminal();
        String text = source.path("text").asString("");
        String heading =
                source.hasNonNull("heading") ? "  " + source.path("heading").asString() : "";
        terminal.print("");
        terminal.print(
                "[" + source.path("number") + "] " + source.path("document_id").asString("") + heading);
        if (source.path("highlights").isEmpty()) {
            terminal.print(INDENT + SafeText.excerpt(text, EXCERPT_LENGTH));
        }
        for (JsonNode highlight : source.path("highlights")) {
            String sentence = text.substring(
                    text.offsetByCodePoints(0, highlight.path("start").asInt()),
                    text.offsetByCodePoints(0, highlight.path("end").asInt()));
            terminal.print(INDENT + "> " + SafeText.excerpt(sentence, EXCERPT_LENGTH));
        }
    }
}
