package dev.lastro.cli;

import dev.lastro.cli.client.Api;
import dev.lastro.cli.client.CliException;
import dev.lastro.cli.client.JsonTrees;
import dev.lastro.cli.client.Request;
import dev.lastro.cli.terminal.Table;
import dev.lastro.cli.terminal.Terminal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "dlq", description = "Inspect, replay and discard dead letters.")
final class DeadLettersCommand {

    private static final String PATH = "/v1/dead-letters";
    private static final String NONE = "No dead letters.";

    private final Session session;

    DeadLettersCommand(Session session) {
        this.session = session;
    }

    @Command(description = "List dead letters. --collection and --tenant are filters here.")
    void list(
            @Mixin LetterFilter filter,
            @Option(names = "--by-cause", description = "Count the letters of each cause.") boolean byCause,
            @Option(names = "--all", description = "Every page, not only the first.") boolean all) {
        Api api = session.admin();
        if (byCause) {
            JsonNode causes = api.call(filter.get(PATH + "/causes", session));
            session.showItems(causes, NONE, "code", "stage", "count", "first_seen", "last_seen");
            return;
        }
        ObjectNode letters = JsonTrees.object();
        ArrayNode items = letters.putArray("items");
        String cursor = null;
        do {
            JsonNode page = api.call(filter.get(PATH, session).with("cursor", cursor));
            page.path("items").forEach(items::add);
            cursor = page.hasNonNull("next_cursor") ? page.path("next_cursor").asString() : null;
        } while (all && cursor != null);
        session.showItems(
                letters.put("next_cursor", cursor),
                NONE,
                "id",
                "collection",
                "tenant",
                "document_id",
                "code",
                "attempts",
                "last_failed_at");
        if (cursor != null) {
            session.terminal().note("There are more. Add --all, a filter, or --by-cause.");
        }
    }

    @Command(description = "Show a dead letter and its history.")
    void show(
            @Parameters(paramLabel = "ID", description = "The letter's id.") long id,
            @Option(names = "--body", description = "Print the message itself, unredacted. The download is recorded.")
                    boolean body) {
        Terminal terminal = session.terminal();
        if (body) {
            terminal.printBytes(session.admin().download(Request.get(PATH + "/" + id + "/body")));
            return;
        }
        JsonNode letter = session.admin().call(Request.get(PATH + "/" + id));
        session.show(letter, () -> {
            Table.printFields(terminal, letter.asObject().deepCopy().without("history"));
            terminal.print("");
            Table.print(terminal, letter.path("history"), "at", "event", "code", "key_id", "reason");
        });
    }

    @Command(description = "Send dead letters through their lanes again.")
    void replay(@Mixin LetterChoice choice) {
        resolve("replay", "Replayed", choice);
    }

    @Command(description = "Delete dead letters for good.")
    void discard(@Mixin LetterChoice choice) {
        resolve("discard", "Discarded", choice);
    }

    private void resolve(String action, String done, LetterChoice choice) {
        ObjectNode body = choice.body(session);
        JsonNode reply = session.admin().call(Request.post(PATH + "/" + action, body));
        long count = reply.path("count").asLong(0);
        String letters = count + (count == 1 ? " dead letter." : " dead letters.");
        session.show(reply, (choice.dryRun ? "Would " + action : done) + " " + letters);
        if (count < choice.ids.stream().distinct().count()) {
            throw new CliException(
                    "That is fewer than the ids given. `lastro dlq list` shows which letters are there.");
        }
    }
}
