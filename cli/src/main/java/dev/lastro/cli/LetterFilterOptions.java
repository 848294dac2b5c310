package dev.lastro.cli;

import dev.lastro.cli.terminal.CliException;
import dev.lastro.client.model.DeadLetterFilter;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that narrow a set of dead letters. */
final class LetterFilterOptions {

    @Option(names = "--code", paramLabel = "CODE", description = "Only letters that failed with this code.")
    @Nullable
    String code;

    @Option(
            names = "--since",
            converter = Times.Moment.class,
            paramLabel = "TIME",
            description = "Only from this time: 2h (ago), 2030-01-31 or 2030-01-31T12:00:00Z.")
    @Nullable
    Instant since;

    @Option(
            names = "--until",
            converter = Times.Moment.class,
            paramLabel = "TIME",
            description = "Only up to this time.")
    @Nullable
    Instant until;

    /** The filters that were given, {@code --collection} and {@code --tenant} among them. */
    DeadLetterFilter toFilter(Session session) {
        return new DeadLetterFilter(
                notEmpty("--code", code),
                notEmpty("--collection", session.collection),
                notEmpty("--tenant", session.tenant),
                since,
                until);
    }

    /** An unset shell variable must not widen a discard to everything. */
    private static @Nullable String notEmpty(String flag, @Nullable String value) {
        if ("".equals(value)) {
            throw CliException.misuse(flag + " is empty. Give it a value, or leave it out.");
        }
        return value;
    }
}
