package dev.lastro.protocol;

import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * As much as can be read of a message that may be invalid, so that its failure can still be tied to its document.
 *
 * @param groups an upsert's groups: null for the whole tenant, and empty if nobody is meant to find the document any
 *     more (a delete) or it cannot be told who is
 */
public record Envelope(
        @Nullable DocumentKey key,
        @Nullable Version version,
        @Nullable Long sentAt,
        @Nullable UUID writeId,
        @Nullable List<String> groups,
        @Nullable List<String> writerGroups,
        @Nullable UUID spoolId) {

    public static Envelope of(Write write) {
        Content content = write.content();
        List<String> groups = content == null ? List.of() : content.groups();
        return new Envelope(
                write.key(),
                write.version(),
                write.sentAt(),
                write.writeId(),
                groups,
                write.writerGroups(),
                write.spoolId());
    }

    public static Envelope salvage(byte[] body) {
        ObjectNode object = orNull(() -> Json.object(body));
        if (object == null) {
            return new Envelope(null, null, null, null, null, null, null);
        }
        Fields fields = new Fields(object);
        return new Envelope(
                orNull(() -> new DocumentKey(
                        fields.requiredString("collection"), fields.requiredString("tenant"), fields.id())),
                orNull(() -> version(fields)),
                orNull(() -> fields.positive("sent_at")),
                orNull(() -> fields.uuid("write_id")),
                object.path("delete").asBoolean(false) ? List.of() : groups(fields, "groups"),
                groups(fields, "writer_groups"),
                orNull(() -> spoolId(fields)));
    }

    /** Empty if it could not be read. */
    public String collection() {
        return key == null ? "" : key.collection();
    }

    /** Empty if it could not be read. */
    public String tenant() {
        return key == null ? "" : key.tenant();
    }

    private static @Nullable UUID spoolId(Fields fields) {
        Body.Spooled file = fields.spooled();
        return file == null ? null : file.id();
    }

    private static @Nullable Version version(Fields fields) {
        Version numbered = fields.version();
        if (numbered != null) {
            return numbered;
        }
        Long stated = fields.positive("clock_version");
        Long clock = stated != null ? stated : fields.positive("sent_at");
        return clock == null ? null : Version.clock(clock);
    }

    private static @Nullable List<String> groups(Fields fields, String name) {
        try {
            List<String> groups = fields.strings(name);
            return groups == null ? null : Names.groups(groups);
        } catch (InvalidWriteException e) {
            return List.of();
        }
    }

    private static <T> @Nullable T orNull(Supplier<@Nullable T> reading) {
        try {
            return reading.get();
        } catch (InvalidWriteException e) {
            return null;
        }
    }
}
