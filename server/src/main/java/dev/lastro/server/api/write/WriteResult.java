package dev.lastro.server.api.write;

import dev.lastro.client.model.Receipt;
import dev.lastro.client.model.Receipt.WriteStatus;
import dev.lastro.client.model.WriteError;
import dev.lastro.index.receipt.StoredReceipt;
import dev.lastro.protocol.Write;
import dev.lastro.server.api.error.ApiException;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What is known of one submitted write by the time its request is answered. */
sealed interface WriteResult {

    /** The broker has confirmed it. */
    record Queued(@Nullable UUID writeId, String id, long version) implements WriteResult {

        static Queued of(Write write) {
            return new Queued(write.writeId(), write.key().id(), write.version().number());
        }
    }

    record Known(StoredReceipt receipt) implements WriteResult {}

    /** It was not accepted. The id is null if the line was too broken to tell. */
    record Refused(@Nullable String id, ApiException refusal) implements WriteResult {}

    /** The reply to a request of one write, whose refusal is that of the request. */
    default Receipt receiptOrThrow() {
        if (this instanceof Refused refused) {
            throw refused.refusal();
        }
        return receiptOn(null);
    }

    /** The line is null outside a batch. */
    default Receipt receiptOn(@Nullable Integer line) {
        return switch (this) {
            case Queued queued ->
                new Receipt(
                        line,
                        queued.id(),
                        queued.version(),
                        WriteStatus.QUEUED,
                        queued.writeId(),
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null);
            case Known(StoredReceipt known) -> known.replyOn(line);
            case Refused(String id, ApiException refusal) -> {
                WriteError error = new WriteError(refusal.code().label(), "line " + line + ": " + refusal.detail());
                yield new Receipt(
                        line,
                        id,
                        null,
                        WriteStatus.REFUSED,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        error,
                        null,
                        refusal.retryAfterSeconds());
            }
        };
    }
}
