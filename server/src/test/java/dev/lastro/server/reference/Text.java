package dev.lastro.server.reference;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The project's own files, read as text. */
final class Text {

    private static final Path ROOT = Path.of(System.getProperty("lastro.root"));

    /** The README and every page of the manual. */
    static final String MANUAL = read(ROOT.resolve("README.md")) + under(".md", "docs");

    /** The source of everything in the jar. */
    static final String SOURCE = under(
            ".java",
            "server/src/main",
            "consumer/src/main",
            "producer/src/main",
            "shared/protocol/src/main",
            "shared/text/src/main",
            "shared/models/src/main",
            "shared/index/src/main",
            "shared/runtime/src/main",
            "shared/measures/src/main",
            "clients/java/src/main",
            "cli/src/main");

    static final String DEFAULTS = read(ROOT.resolve("server/src/main/resources/application.yaml"));

    private Text() {}

    static String page(String name) {
        return read(ROOT.resolve("docs").resolve(name));
    }

    static Stream<MatchResult> find(String regex, String text) {
        return Pattern.compile(regex).matcher(text).results();
    }

    /** What stands in backticks. */
    static Stream<String> spans(String markdown) {
        return find("`([^`\\n]+)`", markdown).map(span -> span.group(1));
    }

    /** Each table, as its rows of cells. The first row is the header. */
    static Stream<List<List<String>>> tables(String markdown) {
        return find("(?m)(?:^\\|.*\\n)++", markdown)
                .map(table -> table.group()
                        .lines()
                        .map(row -> List.of(row.substring(1).split("\\|", -1)))
                        .toList());
    }

    private static String under(String extension, String... folders) {
        StringBuilder text = new StringBuilder();
        for (String folder : folders) {
            try (Stream<Path> files = Files.walk(ROOT.resolve(folder))) {
                files.filter(file -> file.toString().endsWith(extension))
                        .forEach(file -> text.append('\n').append(read(file)));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return text.toString();
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
