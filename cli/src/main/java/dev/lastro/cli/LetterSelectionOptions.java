package dev.lastro.cli;

import dev.lastro.cli.terminal.CliException;
import dev.lastro.client.model.DeadLetterFilter;
import dev.lastro.client.model.DeadLetterSelection;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The dead letters that a replay or a discard is about. */
final class LetterSelectionOptions {

    @Parameters(paramLabel = "ID", description = "Letters by id.")
    List<Long> ids = new ArrayList<>();

    @Mixin
    LetterFilterOptions filter = new LetterFilterOptions();

    @Option(names = "--all", description = "Every dead letter.")
    boolean all;

    @Option(names = "--dry-run", description = "Count the letters, and change nothing.")
    boolean dryRun;

    DeadLetterSelection toSelection(Session session) {
        DeadLetterFilter filters = filter.toFilter(session);
        if (Stream.of(!ids.isEmpty(), !filters.equals(DeadLetterFilter.ALL), all)
                        .filter(given -> given)
                        .count()
                != 1) {
            throw CliException.misuse(
                    "Choose the letters in one way: by id, by filters such as --code, or with --all.");
        }
        DeadLetterSelection selection = all
                ? DeadLetterSelection.everything()
                : ids.isEmpty() ? DeadLetterSelection.matching(filters) : DeadLetterSelection.ofIds(ids);
        return dryRun ? selection.asDryRun() : selection;
    }
}
