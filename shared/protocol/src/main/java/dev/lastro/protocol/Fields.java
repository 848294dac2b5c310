package dev.lastro.protocol;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads a JSON object strictly: no value is coerced, and a field that nobody asked for is refused by name. */
final class Fields {

    private static final int MAX_NAME_SHOWN = 64;

    private final ObjectNode object;
    private final Set<String> read = new HashSet<>();

    Fields(ObjectNode object) {
        this.object = object;
    }

    /** Database ids are often numbers, and nothing is lost by taking them as text. */
    String id() {
        JsonNode value = take("id");
        return value != null && value.isIntegralNumber() ? value.asString() : requiredString("id");
    }

    @Nullable
    Version version() {
        JsonNode value = take("version", node -> isSafeInteger(node, 0), "a whole number from 0 to " + Version.MAX);
        return value == null ? null : Version.numbered(value.longValue());
    }

    Metadata metadata() {
        JsonNode value = take("metadata");
        return value == null ? Metadata.EMPTY : Metadata.of(value);
    }

    Body.@Nullable Spooled spooled() {
        if (!(take("spooled", JsonNode::isObject, "an object") instanceof ObjectNode reference)) {
            return null;
        }
        Fields fields = new Fields(reference);
        UUID id = fields.uuid("id");
        Long size = fields.positive("size");
        if (id == null || size == null || size > Integer.MAX_VALUE) {
            throw mustBe("spooled", "the id, size and sha256 of a file in the spool");
        }
        return new Body.Spooled(id, size.intValue(), fields.requiredString("sha256"));
    }

    String requiredString(String name) {
        String value = string(name);
        if (value == null) {
            throw new InvalidWriteException("\"" + name + "\" is required");
        }
        return value;
    }

    @Nullable
    String string(String name) {
        JsonNode value = take(name, JsonNode::isString, "a string");
        return value == null ? null : value.stringValue();
    }

    @Nullable
    List<String> strings(String name) {
        JsonNode value = take(
                name, node -> node.isArray() && node.valueStream().allMatch(JsonNode::isString), "an array of strings");
        return value == null
                ? null
                : value.valueStream().map(JsonNode::stringValue).toList();
    }

    boolean flag(String name) {
        JsonNode value = take(name, JsonNode::isBoolean, "true or false");
        return value != null && value.booleanValue();
    }

    @Nullable
    Long positive(String name) {
        JsonNode value = take(name, node -> isSafeInteger(node, 1), "a whole number from 1 to " + Version.MAX);
        return value == null ? null : value.longValue();
    }

    @Nullable
    UUID uuid(String name) {
        String value = string(name);
        try {
            return value == null ? null : UUID.fromString(value);
        } catch (IllegalArgumentException e) {
            throw mustBe(name, "a UUID");
        }
    }

    @Nullable
    Instant time(String name) {
        JsonNode value = take(name);
        if (value == null) {
            return null;
        }
        if (isSafeInteger(value, 1)) {
            return VersionClock.instant(value.longValue());
        }
        try {
            return OffsetDateTime.parse(value.isString() ? value.stringValue() : "")
                    // A time is sent on in UTC, so it must have a date there too.
                    .withOffsetSameInstant(ZoneOffset.UTC)
                    .toInstant();
        } catch (DateTimeException e) {
            throw mustBe(name, "a time with its zone, such as 2030-01-31T12:00:00Z, or microseconds since 1970");
        }
    }

    void refuseOthers(String known) {
        for (String name : object.propertyNames()) {
            if (!read.contains(name)) {
                String shown = name.substring(0, Math.min(name.length(), MAX_NAME_SHOWN));
                throw new InvalidWriteException(
                        "unknown field \"" + shown.replaceAll("\\p{C}", "?") + "\"; the fields here are " + known);
            }
        }
    }

    private static boolean isSafeInteger(JsonNode node, long min) {
        return node.isIntegralNumber()
                && node.canConvertToLong()
                && node.longValue() >= min
                && node.longValue() <= Version.MAX;
    }

    private @Nullable JsonNode take(String name, Predicate<JsonNode> fits, String expected) {
        JsonNode value = take(name);
        if (value != null && !fits.test(value)) {
            throw mustBe(name, expected);
        }
        return value;
    }

    private @Nullable JsonNode take(String name) {
        read.add(name);
        JsonNode value = object.get(name);
        return value == null || value.isNull() ? null : value;
    }

    private static InvalidWriteException mustBe(String name, String expected) {
        return new InvalidWriteException("\"" + name + "\" must be " + expected);
    }
}
