package dev.lastro.cli.ingest;

import dev.lastro.cli.terminal.CliException;
import dev.lastro.text.decoding.TextDecoder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.node.ObjectNode;

/** A small file of lines, in whichever encoding it was saved. */
public final class TextFile {

    /** A line that is not blank, with its place for error messages. */
    public record Line(Path file, int number, String text) {

        public ObjectNode object() {
            try {
                if (JsonTrees.parse(text) instanceof ObjectNode object) {
                    return object;
                }
            } catch (JacksonException e) {
                throw fault("not valid JSON; each line must be one whole object");
            }
            throw fault("expected a JSON object");
        }

        public CliException fault(String cause) {
            return new CliException(file + ", line " + number + ": " + cause + ".");
        }
    }

    private TextFile() {}

    public static List<Line> lines(Path file) {
        try {
            List<String> all =
                    TextDecoder.read(Files.newInputStream(file), null).lines().toList();
            return IntStream.range(0, all.size())
                    .filter(i -> !all.get(i).isBlank())
                    .mapToObj(i -> new Line(file, i + 1, all.get(i)))
                    .toList();
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    static CliException unreadable(Path file, IOException cause) {
        String reason = Files.exists(file) ? cause.getMessage() : "there is no such file";
        return new CliException("Cannot read " + file + ": " + reason);
    }
}
