package dev.lastro.index.letter;

import dev.lastro.index.collection.Redaction;
import dev.lastro.index.document.FingerprintedWrite;
import dev.lastro.index.document.KnownWrite;
import dev.lastro.protocol.Content;
import dev.lastro.protocol.Envelope;
import dev.lastro.protocol.Lane;
import dev.lastro.text.cleaning.Cleaner;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A message that could not be applied now.
 *
 * @param fingerprinted null for a message that could not be read
 * @param sentAt microseconds since 1970: when it says that it was sent, or else when it arrived
 */
@SuppressWarnings("ArrayRecordComponent")
public record Letter(
        byte[] body,
        Lane lane,
        Envelope envelope,
        @Nullable FingerprintedWrite fingerprinted,
        long sentAt,
        @Nullable String traceparent,
        Disposition disposition) {

    private static final int PREVIEW_CHARACTERS = 200;
    private static final int PREVIEW_MARGIN = 4_000;

    /** Empty if too little could be read to place it in a document's history. */
    Optional<KnownWrite> known() {
        return Optional.ofNullable(fingerprinted)
                .map(FingerprintedWrite::known)
                .or(() -> Optional.ofNullable(envelope.version())
                        .map(version -> KnownWrite.upsert(version, sentAt, KnownWrite.UNREADABLE, envelope.groups())));
    }

    /** The start of its text, redacted of every kind. Redaction reads well past the cut, which could halve a number. */
    @Nullable
    String preview() {
        Content content = fingerprinted == null ? null : fingerprinted.write().content();
        if (content == null || content.isFile()) {
            return null;
        }
        String text = content.text();
        String start = Cleaner.clean(text.substring(0, Math.min(text.length(), PREVIEW_CHARACTERS + PREVIEW_MARGIN)));
        String masked = Redaction.EVERYTHING.apply(start);
        return Cleaner.clean(masked.substring(0, Math.min(masked.length(), PREVIEW_CHARACTERS)))
                .replaceAll("\\s+", " ")
                .strip();
    }

    Letter with(Disposition other) {
        return new Letter(body, lane, envelope, fingerprinted, sentAt, traceparent, other);
    }

    public sealed interface Disposition {
        String stage();

        String code();

        String reason();
    }

    /** Needs an operator. */
    public record Dead(String stage, String code, String reason, List<Attempt> attempts) implements Disposition {

        /** After a single attempt. */
        public static Dead at(Instant time, String stage, String code, String reason) {
            return new Dead(stage, code, reason, List.of(new Attempt(time, code, reason)));
        }
    }

    /**
     * Will be tried again by itself.
     *
     * @param forModel whether it waits for its collection's model to return
     * @param crashed whether a worker has died holding it
     */
    public record Waiting(String stage, String code, String reason, boolean forModel, boolean crashed)
            implements Disposition {

        /** A write that is still to be tried, and counts towards its lane's depth. */
        public static final Waiting DEFERRED = forRoom("queue", "deferred", "It awaits its tenant's turn");

        /** Waits only for its turn in its lane. */
        public static Waiting forRoom(String stage, String code, String reason) {
            return new Waiting(stage, code, reason, /* forModel= */ false, /* crashed= */ false);
        }

        public static Waiting untilModelReturns(String stage, String code, String reason) {
            return new Waiting(stage, code, reason, /* forModel= */ true, /* crashed= */ false);
        }

        public static Waiting afterCrash(String stage, String code, String reason) {
            return new Waiting(stage, code, reason, /* forModel= */ false, /* crashed= */ true);
        }
    }

    public record Attempt(Instant at, String code, String reason) {}
}
