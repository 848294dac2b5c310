package dev.lastro.index.document;

import dev.lastro.client.model.WriteError;
import dev.lastro.protocol.Version;
import java.util.Locale;
import java.util.Optional;

/** What a write means for a document, as {@link WriteHistory} judges it. */
public enum Verdict {
    APPLY,
    UNCHANGED,
    STALE,
    VERSION_CONFLICT,
    VERSION_KIND_MISMATCH,
    FORBIDDEN;

    /** Whether the write becomes the document's applied one. */
    public boolean applies() {
        return this == APPLY || this == UNCHANGED;
    }

    /** Whether a failure of this code came of the document's state, and so may pass when that changes. */
    public static boolean isClash(String code) {
        return code.equals(VERSION_CONFLICT.code()) || code.equals(VERSION_KIND_MISMATCH.code());
    }

    private String code() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Why the write fails; empty if it does not. */
    public Optional<WriteError> refusal(Version version) {
        String message = switch (this) {
            case APPLY, UNCHANGED, STALE -> null;
            case VERSION_CONFLICT ->
                "Version " + version.number() + " was already applied with other content; send a higher version";
            case VERSION_KIND_MISMATCH ->
                version.kind() == Version.Kind.CLOCK
                        ? "The document has numbered versions and this write has none; send a version"
                        : "The document is versioned by the clock; leave the version out, or delete the document first";
            case FORBIDDEN -> "The document is restricted to groups that the sender's key does not have";
        };
        return Optional.ofNullable(message).map(text -> new WriteError(code(), text));
    }
}
