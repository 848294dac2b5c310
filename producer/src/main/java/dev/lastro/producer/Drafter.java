package dev.lastro.producer;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.protocol.Change;
import dev.lastro.protocol.DocumentKey;
import dev.lastro.protocol.InvalidWriteException;
import dev.lastro.protocol.Lane;
import dev.lastro.protocol.Version;
import dev.lastro.protocol.VersionClock;
import dev.lastro.protocol.Write;
import java.time.Clock;
import java.util.List;
import java.util.UUID;

/** Turns what callers publish into the protocol's writes. The real producer and the fake share it. */
final class Drafter {

    private final ProducerSettings settings;
    private final VersionClock clock;

    Drafter(ProducerSettings settings, Clock clock) {
        this.settings = settings;
        this.clock = new VersionClock(clock);
    }

    ProducerSettings settings() {
        return settings;
    }

    /** Versions the whole batch at once, so that a later call outranks it however long the batch takes to send. */
    List<Draft> draftAll(List<? extends Publishable> items) {
        return items.stream().map(item -> draft(item, items.size())).toList();
    }

    Draft draft(Publishable item, int batchSize) {
        try {
            Change change = item instanceof Document document ? document.change() : new Change.Delete();
            boolean bulk = item instanceof Document document && document.bulk();
            long now = clock.next();
            Long number = item.version();
            Version version = number == null ? Version.clock(now) : Version.numbered(number);
            Write write = new Write(key(item), version, change, now, UUID.randomUUID(), null);
            return new Draft.Ready(item, write, bulk ? Lane.BULK : Lane.of(change, batchSize));
        } catch (InvalidWriteException e) {
            return new Draft.Invalid(item, new InvalidDocumentException(e));
        }
    }

    private DocumentKey key(Publishable item) {
        String tenant = item.tenant() != null ? item.tenant() : settings.tenant();
        if (tenant == null) {
            throw new InvalidWriteException("\"tenant\" is required: name one, or set lastro.producer.tenant");
        }
        return new DocumentKey(requireNonNullElse(item.collection(), settings.collection()), tenant, item.id());
    }
}
