package dev.lastro.client.model;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.JsonNode;

/**
 * A document's metadata. It stays text until it is asked for, since most hits' metadata is never read.
 *
 * @param json a JSON object
 */
public record JsonObject(@JsonValue @JsonRawValue String json) {
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static JsonObject of(JsonNode tree) {
        return new JsonObject(tree.toString());
    }

    /** A fresh tree, with every digit of its numbers. */
    public JsonNode tree() {
        return Trees.parse(json);
    }

    /** The fields as strings, numbers, booleans, lists and maps. */
    public Map<String, @Nullable Object> toMap() {
        return Trees.MAPPER.readValue(json, new TypeReference<>() {});
    }

    /** The fields as one of your own records or beans. Those that it lacks are ignored. */
    public <T> T as(Class<T> type) {
        return Trees.MAPPER.readValue(json, type);
    }

    @Override
    public String toString() {
        return json;
    }
}
