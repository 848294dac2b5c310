package dev.lastro.index.document;

import dev.lastro.protocol.Version;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a document's history keeps of a write: enough to order it and to tell whom it admits, and none of its content.
 *
 * @param sentAt microseconds since 1970
 * @param fingerprint null for a delete, and {@link #UNREADABLE} if the message was invalid
 * @param groups who may find what it leaves: null for the whole tenant, and empty for nobody
 * @param error the code of its dead letter, if it has failed
 * @param displaced whether it was applied once, and gave way to a higher version that was sent before it
 */
public record KnownWrite(
        Version version,
        long sentAt,
        @Nullable String fingerprint,
        @Nullable List<String> groups,
        @Nullable String error,
        boolean displaced) {

    public static final String UNREADABLE = "";

    public KnownWrite {
        // A clock version is a time too, and its sender may have set it ahead to outrank a faster clock.
        sentAt = version.kind() == Version.Kind.CLOCK ? Math.max(sentAt, version.number()) : sentAt;
    }

    public static KnownWrite upsert(Version version, long sentAt, String fingerprint, @Nullable List<String> groups) {
        return new KnownWrite(version, sentAt, fingerprint, groups, null, false);
    }

    public static KnownWrite delete(Version version, long sentAt) {
        return new KnownWrite(version, sentAt, null, List.of(), null, false);
    }

    public KnownWrite failedWith(String code) {
        return new KnownWrite(version, sentAt, fingerprint, groups, code, displaced);
    }

    public boolean isDelete() {
        return fingerprint == null;
    }

    boolean isUnreadable() {
        return UNREADABLE.equals(fingerprint);
    }

    boolean isClocked() {
        return version.kind() == Version.Kind.CLOCK;
    }

    /** Whether both make the same change, whenever each was sent. */
    boolean repeats(KnownWrite other) {
        return version.equals(other.version)
                && Objects.equals(fingerprint, other.fingerprint)
                && (!isUnreadable() || Objects.equals(groups, other.groups));
    }

    /** Whether this one, once applied, makes the other stale. Versions of two kinds can be ordered only by time. */
    boolean overtakes(KnownWrite other) {
        if (version.kind() != other.version.kind()) {
            return sentAt > other.sentAt;
        }
        return version.number() > other.version.number()
                || (version.number() == other.version.number() && isDelete() && !other.isDelete());
    }

    /** The same change, with nothing of what has happened to it. */
    KnownWrite withSentAt(long time) {
        return new KnownWrite(version, time, fingerprint, groups, null, false);
    }

    /** The same, for no reader who is outside these groups. Null leaves it as it is. */
    KnownWrite admittingOnly(@Nullable List<String> others) {
        List<String> both = groups == null || others == null
                ? (groups == null ? others : groups)
                : groups.stream().filter(others::contains).toList();
        return new KnownWrite(version, sentAt, fingerprint, both, error, displaced);
    }

    KnownWrite withDisplaced(boolean was) {
        return new KnownWrite(version, sentAt, fingerprint, groups, error, was);
    }
}
