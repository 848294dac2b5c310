package dev.lastro.cli;

import dev.lastro.cli.client.CliException;
import dev.lastro.cli.client.JsonTrees;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ObjectNode;

/** The dead letters that a replay or a discard is about. */
final class LetterChoice {

    @Parameters(paramLabel = "ID", description = "Letters by id.")
    List<Long> ids = new ArrayList<>();

    @Mixin
    LetterFilter filter = new LetterFilter();

    @Option(names = "--all", description = "Every dead letter.")
    boolean all;

    @Option(names = "--dry-run", description = "Count the letters, and change nothing.")
    boolean dryRun;

    ObjectNode body(Session session) {
        ObjectNode body = filter.fields(session);
        if (Stream.of(!ids.isEmpty(), !body.isEmpty(), all)
                        .filter(given -> given)
                        .count()
                != 1) {
            throw CliException.misuse(
                    "Choose the letters in one way: by id, by filters such as --code, or with --all.");
        }
        JsonTrees.putIfGiven(body, "ids", ids.isEmpty() ? null : ids);
        JsonTrees.putIfGiven(body, "all", all ? true : null);
        return body.put("dry_run", dryRun);
    }
}
