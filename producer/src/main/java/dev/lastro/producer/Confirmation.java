package dev.lastro.producer;

import dev.lastro.protocol.DocumentKey;
import dev.lastro.protocol.Lane;
import dev.lastro.protocol.Write;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The broker has stored the write, or the outbox has.
 *
 * @param version the one given, or else the clock's, in microseconds since 1970
 * @param writeId names the write's receipt, and its {@link OutcomeEvent}. Null only if a finished {@link Write} was sent without one
 */
public record Confirmation(
        String collection,
        String tenant,
        String id,
        long version,
        Lane lane,
        @Nullable UUID writeId) implements PublishResult {

    static Confirmation of(Write write, Lane lane) {
        DocumentKey key = write.key();
        return new Confirmation(
                key.collection(), key.tenant(), key.id(), write.version().number(), lane, write.writeId());
    }
}
