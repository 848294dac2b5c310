package dev.lastro.cli;

import dev.lastro.cli.ingest.JsonTrees;
import dev.lastro.cli.terminal.CliException;
import dev.lastro.cli.terminal.Table;
import dev.lastro.cli.terminal.Terminal;
import dev.lastro.client.DeadLetterClient;
import dev.lastro.client.model.DeadLetter;
import dev.lastro.client.model.DeadLetterFilter;
import dev.lastro.client.model.DeadLetterSelection;
import dev.lastro.client.model.Page;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "dlq", description = "Inspect, replay and discard dead letters.")
final class DeadLettersCommand {

    private static final String NONE = "No dead letters.";

    private final Session session;

    DeadLettersCommand(Session session) {
        this.session = session;
    }

    @Command(description = "List dead letters. --collection and --tenant are filters here.")
    void list(
            @Mixin LetterFilterOptions filter,
            @Option(names = "--by-cause", description = "Count the letters of each cause.") boolean byCause,
            @Option(names = "--all", description = "Every page, not only the first.") boolean all) {
        DeadLetterFilter filters = filter.toFilter(session);
        DeadLetterClient client = session.admin().deadLetters();
        if (byCause) {
            session.show(
                    Table.of(client.causes(filters))
                            .column("code", DeadLetter.Cause::code)
                            .column("stage", DeadLetter.Cause::stage)
                            .column("count", DeadLetter.Cause::count)
                            .column("first_seen", DeadLetter.Cause::firstSeen)
                            .column("last_seen", DeadLetter.Cause::lastSeen),
                    NONE);
            return;
        }
        List<DeadLetter> letters = new ArrayList<>();
        ObjectNode json = JsonTrees.object();
        String cursor = null;
        do {
            Page<DeadLetter> page = client.list(filters).page(cursor);
            letters.addAll(page.items());
            json.withArrayProperty("items")
                    .addAll(session.lastReply().path("items").values());
            cursor = page.nextCursor();
        } while (all && cursor != null);
        session.show(
                json.put("next_cursor", cursor),
                Table.of(letters)
                        .column("id", DeadLetter::id)
                        .column("collection", DeadLetter::collection)
                        .column("tenant", DeadLetter::tenant)
                        .column("document_id", DeadLetter::documentId)
                        .column("code", DeadLetter::code)
                        .column("attempts", DeadLetter::attempts)
                        .column("last_failed_at", DeadLetter::lastFailedAt),
                NONE);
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
            terminal.printBytes(session.admin().deadLetters().body(id));
            return;
        }
        DeadLetter.Detail letter = session.admin().deadLetters().get(id);
        session.show(() -> {
            Table.printFields(
                    terminal, session.lastReply().asObject().without("history").properties());
            terminal.print("");
            Table.of(letter.history())
                    .column("at", DeadLetter.Event::at)
                    .column("event", DeadLetter.Event::event)
                    .column("code", DeadLetter.Event::code)
                    .column("key_id", DeadLetter.Event::keyId)
                    .column("reason", DeadLetter.Event::reason)
                    .print(terminal);
        });
    }

    @Command(description = "Send dead letters through their lanes again.")
    void replay(@Mixin LetterSelectionOptions choice) {
        DeadLetterSelection letters = choice.toSelection(session);
        report(session.admin().deadLetters().replay(letters), "replay", "Replayed", choice);
    }

    @Command(description = "Delete dead letters for good.")
    void discard(@Mixin LetterSelectionOptions choice) {
        DeadLetterSelection letters = choice.toSelection(session);
        report(session.admin().deadLetters().discard(letters), "discard", "Discarded", choice);
    }

    private void report(int count, String action, String done, LetterSelectionOptions choice) {
        String letters = count + (count == 1 ? " dead letter." : " dead letters.");
        session.show((choice.dryRun ? "Would " + action : done) + " " + letters);
        if (count < choice.ids.stream().distinct().count()) {
            throw new CliException(
                    "That is fewer than the ids given. `lastro dlq list` shows which letters are there.");
        }
    }
}
