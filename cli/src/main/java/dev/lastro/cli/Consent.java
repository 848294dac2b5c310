package dev.lastro.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastro.cli.terminal.CliException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.function.Supplier;
import picocli.CommandLine.Option;

/** Asks before a command destroys something, unless {@code --yes} was given. */
final class Consent {

    @Option(names = "--yes", description = "Do not ask first.")
    boolean given;

    /** Returns only if the answer is yes. The question says what would go. */
    void require(Session session, Supplier<String> question) {
        if (given) {
            return;
        }
        session.terminal().note(question.get() + " [y/N]");
        try {
            String answer = new BufferedReader(new InputStreamReader(session.in(), UTF_8)).readLine();
            if (answer == null || !answer.strip().matches("(?i)y|yes")) {
                throw new CliException("Nothing was removed. Answer y, or give --yes.");
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
