package dev.lastro.client.model;

import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Makes JSON trees of the caller's own values: filters and metadata. */
final class Trees {
    static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            // A repeated field of a filter would drop a condition in silence.
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private Trees() {}

    static JsonNode parse(String json) {
        try {
            if (MAPPER.readTree(json) instanceof ObjectNode object) {
                return object;
            }
            throw new IllegalArgumentException("Expected a JSON object");
        } catch (JacksonException e) {
            throw new IllegalArgumentException("Expected a JSON object: " + e.getOriginalMessage(), e);
        }
    }

    static JsonNode of(Object value) {
        return MAPPER.valueToTree(value);
    }
}
