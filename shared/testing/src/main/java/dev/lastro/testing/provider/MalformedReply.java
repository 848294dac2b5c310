package dev.lastro.testing.provider;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What is done to a reply that has status 200. After the first four it is still valid. Only the last four
 * apply to chat and reranking.
 */
public enum MalformedReply {
    NONE,
    /** The last item comes first: 2, 0, 1. */
    REORDERED,
    BASE64,
    NO_USAGE,
    MISSING_ITEM,
    /** Shows only in a reply of two items or more. */
    REPEATED_INDEX,
    INDEX_OUT_OF_RANGE,
    ZEROS,
    NAN,
    /** The last vector is one number short. */
    WRONG_LENGTH,
    NOT_JSON,
    /** Valid, after four megabytes of spaces. */
    OVERSIZED,
    /** The connection closes halfway through the body. */
    BROKEN_BODY,
    /** Half the body comes, and the rest once the provider is released or healed. */
    STALLED_BODY;

    private static final int PADDING = 4 << 20;

    String apply(ObjectNode reply) {
        if (reply.has("data")) {
            applyToVectors(reply);
        }
        return switch (this) {
            case NOT_JSON -> "<html>Welcome</html>";
            case OVERSIZED -> " ".repeat(PADDING) + reply;
            default -> reply.toString();
        };
    }

    private void applyToVectors(ObjectNode reply) {
        ArrayNode items = reply.withArrayProperty("data");
        ObjectNode last = items.get(items.size() - 1).asObject();
        ArrayNode vector = last.withArrayProperty("embedding");
        switch (this) {
            case REORDERED -> items.insert(0, items.remove(items.size() - 1));
            case BASE64 -> items.forEach(item -> item.asObject().put("embedding", packed(item.path("embedding"))));
            case NO_USAGE -> reply.remove("usage");
            case MISSING_ITEM -> items.remove(items.size() - 1);
            case REPEATED_INDEX -> last.put("index", 0);
            case INDEX_OUT_OF_RANGE -> last.put("index", items.size());
            case ZEROS ->
                last.put("embedding", Base64.getEncoder().encodeToString(new byte[vector.size() * Float.BYTES]));
            case NAN -> last.put("embedding", packed(vector.set(0, Float.NaN)));
            case WRONG_LENGTH -> vector.remove(0);
            case NONE, NOT_JSON, OVERSIZED, BROKEN_BODY, STALLED_BODY -> {}
        }
    }

    private static String packed(JsonNode vector) {
        ByteBuffer bytes = ByteBuffer.allocate(vector.size() * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        vector.forEach(number -> bytes.putFloat(number.numberValue().floatValue()));
        return Base64.getEncoder().encodeToString(bytes.array());
    }
}
