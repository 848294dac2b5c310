package dev.lastro.cli;

import dev.lastro.cli.ingest.JsonTrees;
import dev.lastro.cli.terminal.CliException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What a search and a question both take. */
final class QueryOptions {
    @Parameters(arity = "1..*", paramLabel = "TEXT", description = "A question, or some words.")
    List<String> words = new ArrayList<>();

    @Option(
            names = "--filter",
            paramLabel = "JSON",
            description = "A filter on metadata, such as '{\"team\": \"legal\"}'.")
    @Nullable
    String filter;

    @Option(names = "--groups", split = ",", paramLabel = "GROUP", description = "Search as a member of these groups.")
    @Nullable
    List<String> groups;

    String text() {
        return String.join(" ", words);
    }

    @Nullable
    JsonNode parsedFilter() {
        return parseFilter(filter);
    }

    static @Nullable JsonNode parseFilter(@Nullable String filter) {
        if (filter == null) {
            return null;
        }
        String advice = "--filter must be a JSON object, quoted for the shell: --filter '{\"team\": \"legal\"}'";
        try {
            if (JsonTrees.parse(filter) instanceof ObjectNode object) {
                return object;
            }
            throw CliException.misuse(advice);
        } catch (JacksonException e) {
            throw CliException.misuse(advice);
        }
    }
}
