package dev.lastro.cli;

import dev.lastro.cli.client.CliException;
import dev.lastro.cli.client.JsonTrees;
import dev.lastro.cli.client.Request;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The flags that narrow a set of dead letters. */
final class LetterFilter {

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

    /** The filters that were given, {@code --collection} and {@code --tenant} among them, by the API's names. */
    ObjectNode fields(Session session) {
        ObjectNode fields = JsonTrees.object();
        JsonTrees.putIfGiven(fields, "code", code);
        JsonTrees.putIfGiven(fields, "collection", session.collection);
        JsonTrees.putIfGiven(fields, "tenant", session.tenant);
        JsonTrees.putIfGiven(fields, "since", since == null ? null : since.toString());
        JsonTrees.putIfGiven(fields, "until", until == null ? null : until.toString());
        fields.forEachEntry((name, value) -> {
            // An unset shell variable must not widen a discard to everything.
            if (value.asString().isEmpty()) {
                throw CliException.misuse("--" + name + " is empty. Give it a value, or leave it out.");
            }
        });
        return fields;
    }

    Request get(String path, Session session) {
        Request request = Request.get(path);
        for (Map.Entry<String, JsonNode> field : fields(session).properties()) {
            request = request.with(field.getKey(), field.getValue().asString());
        }
        return request;
    }
}
