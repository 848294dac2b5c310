package dev.lastro.server.api.documents;

import dev.lastro.index.receipt.Receipt;
import dev.lastro.protocol.Write;
import dev.lastro.server.api.http.Problem;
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

    record Known(Receipt receipt) implements WriteResult {}

    /** It was not accepted. The id is null if the line was too broken to tell. */
    record Refused(@Nullable String id, Problem problem) implements WriteResult {}
}
