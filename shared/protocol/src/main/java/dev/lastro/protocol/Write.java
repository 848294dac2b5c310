package dev.lastro.protocol;

import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One message: one change to one document.
 *
 * @param writeId names the receipt that the worker leaves; null if the sender wants none
 * @param sentAt microseconds since 1970. It orders the write against erasures and deletes without a version, and lag is
 *     measured from it
 * @param writerGroups the groups that the sender is confined to; null if it may change any document of the tenant
 */
public record Write(
        DocumentKey key,
        Version version,
        Change change,
        long sentAt,
        @Nullable UUID writeId,
        @Nullable List<String> writerGroups) {

    /** The content of an upsert; null for a delete. */
    public @Nullable Content content() {
        return change instanceof Change.Upsert upsert ? upsert.content() : null;
    }

    public Write withVersion(Version other) {
        return new Write(key, other, change, sentAt, writeId, writerGroups);
    }

    /** The id of the write's file in the spool; null if it has none there. */
    public @Nullable UUID spoolId() {
        Content content = content();
        return content != null && content.body() instanceof Body.Spooled file ? file.id() : null;
    }
}
