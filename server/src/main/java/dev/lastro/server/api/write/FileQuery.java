package dev.lastro.server.api.write;

import dev.lastro.protocol.Body;
import dev.lastro.protocol.Change;
import dev.lastro.protocol.Content;
import dev.lastro.protocol.Metadata;
import dev.lastro.protocol.Submission;
import dev.lastro.protocol.Version;
import dev.lastro.server.api.error.ApiException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** All that an upload says beside its bytes. The protocol's own parser checks it, before any of those are read. */
final class FileQuery {

    private static final JsonMapper JSON = new JsonMapper();
    private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");
    private static final String KNOWN =
            "title, url, metadata, groups, language, source, version, deliver_by, wait, lane";

    private final Submission withoutFile;

    FileQuery(String id, Map<String, String[]> parameters) {
        ObjectNode fields = JSON.createObjectNode().put("file", "");
        parameters.forEach((name, values) -> put(fields, name, List.of(values)));
        withoutFile = Submission.parseBody(id, JSON.writeValueAsBytes(fields));
    }

    Version.Kind versionKind() {
        return withoutFile.version() == null ? Version.Kind.CLOCK : Version.Kind.NUMBERED;
    }

    Submission with(Body file) {
        Change.Upsert upsert = (Change.Upsert) withoutFile.change();
        Content content = upsert.content().withBody(file);
        return new Submission(withoutFile.id(), withoutFile.version(), new Change.Upsert(content, upsert.deliverBy()));
    }

    private static void put(ObjectNode fields, String name, List<String> values) {
        if (values.size() > 1 && !name.equals("groups")) {
            throw ApiException.invalid("\"" + name + "\" is given more than once");
        }
        String value = values.getFirst();
        switch (name) {
            case "title", "url", "language", "source" -> fields.put(name, value);
            case "metadata" -> fields.set(name, metadata(value));
            case "groups" -> fields.set(name, groups(values));
            case "version", "deliver_by" -> {
                if (NUMBER.matcher(value).matches()) {
                    fields.put(name, Long.parseLong(value));
                } else {
                    fields.put(name, value);
                }
            }
            case "wait", "lane" -> {
                // They belong to the request, not the document.
            }
            default ->
                throw ApiException.invalid("unknown parameter \"" + name + "\"; the parameters here are " + KNOWN);
        }
    }

    private static ObjectNode metadata(String json) {
        try {
            return Metadata.parse(json).tree();
        } catch (IllegalArgumentException e) {
            throw ApiException.invalid("\"metadata\": " + e.getMessage());
        }
    }

    /** Names with commas between them, or a JSON array, which can also hold a name that has a comma. */
    private static ArrayNode groups(List<String> values) {
        ArrayNode groups = JSON.createArrayNode();
        for (String value : values) {
            if (value.startsWith("[")) {
                groups.addAll(array(value));
            } else {
                Stream.of(value.split(",", -1)).map(String::strip).forEach(groups::add);
            }
        }
        return groups;
    }

    private static ArrayNode array(String json) {
        try {
            return JSON.readValue(json, ArrayNode.class);
        } catch (JacksonException e) {
            throw ApiException.invalid("\"groups\" must be names with commas between them, or a JSON array");
        }
    }
}
