package dev.lastro.models.openai;

import dev.lastro.models.Embeddings;
import dev.lastro.models.ModelException;
import dev.lastro.models.ModelException.Kind;
import dev.lastro.models.UnitVectors;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads replies and trusts none of them: a vector in the wrong place would spoil searches without any error. */
record Replies(String model, @Nullable Integer dimensions) {
    /** Above any model in use, for when the dimensions are not configured. */
    private static final int MAX_DIMENSIONS = 8_192;

    /** A double written in full on an indented line of its own. */
    private static final int MAX_BYTES_PER_NUMBER = 48;

    private static final int ENVELOPE_BYTES = 64 * 1024;

    long maxBytes(int inputs) {
        // A server that ignores the dimensions should be reported as such, not as too wordy.
        int numbers = dimensions == null ? MAX_DIMENSIONS : Math.max(dimensions, MAX_DIMENSIONS);
        return ENVELOPE_BYTES + (long) inputs * numbers * MAX_BYTES_PER_NUMBER;
    }

    Embeddings read(JsonNode reply, Batcher.Size request) {
        JsonNode items = reply.path("data");
        if (!items.isArray() || items.size() != request.inputs()) {
            throw malformed(items.size() + " vectors came for " + request.inputs() + " inputs");
        }
        SortedMap<Integer, float[]> byIndex = new TreeMap<>();
        for (JsonNode item : items) {
            int index = index(item.path("index"), request.inputs());
            if (byIndex.put(index, UnitVectors.of(model, numbers(item.path("embedding")))) != null) {
                throw malformed("index " + index + " came twice");
            }
        }
        long billed = reply.path("usage").path("prompt_tokens").asLong(0);
        return ofOneLength(List.copyOf(byIndex.values()), billed > 0 ? billed : request.tokens());
    }

    Embeddings join(List<Embeddings> replies) {
        List<float[]> vectors =
                replies.stream().flatMap(reply -> reply.vectors().stream()).toList();
        return ofOneLength(
                vectors, replies.stream().mapToLong(Embeddings::tokens).sum());
    }

    private Embeddings ofOneLength(List<float[]> vectors, long tokens) {
        for (float[] vector : vectors) {
            int expected = dimensions == null ? vectors.getFirst().length : dimensions;
            if (vector.length != expected) {
                throw malformed("a vector has " + vector.length + " dimensions, not " + expected);
            }
        }
        return new Embeddings(vectors, tokens);
    }

    /** Some servers leave out a field that is zero. A second item without an index is caught as a repeat. */
    private int index(JsonNode index, int inputs) {
        if (index.isMissingNode()) {
            return 0;
        }
        if (!index.isInt() || index.intValue() < 0 || index.intValue() >= inputs) {
            throw malformed("an index matches no input");
        }
        return index.intValue();
    }

    private float[] numbers(JsonNode embedding) {
        if (embedding.isString()) {
            return unpack(embedding.stringValue());
        }
        if (!embedding.isArray() || !embedding.valueStream().allMatch(JsonNode::isNumber)) {
            throw malformed("a vector is not a list of numbers");
        }
        float[] vector = new float[embedding.size()];
        for (int i = 0; i < vector.length; i++) {
            vector[i] = embedding.get(i).numberValue().floatValue();
        }
        return vector;
    }

    private float[] unpack(String base64) {
        byte[] bytes;
        try {
            bytes = Base64.getDecoder().decode(base64);
        } catch (IllegalArgumentException e) {
            throw malformed("a vector is not base64");
        }
        if (bytes.length % Float.BYTES != 0) {
            throw malformed("a packed vector ends inside a number");
        }
        float[] vector = new float[bytes.length / Float.BYTES];
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().get(vector);
        return vector;
    }

    private ModelException malformed(String reason) {
        return new ModelException(model, Kind.MALFORMED_REPLY, reason);
    }
}
