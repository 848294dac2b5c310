package dev.lastro.producer;

import dev.lastro.protocol.InvalidWriteException;
import dev.lastro.protocol.Lane;
import dev.lastro.protocol.Topology;
import dev.lastro.protocol.Version;
import dev.lastro.protocol.Write;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.springframework.context.SmartLifecycle;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Stores writes in the service's own database, within its own transaction, and publishes them after the commit. A rollback
 * sends nothing, a crash loses nothing, and an outage only delays. It gives each write its version.
 */
public final class LastroOutbox implements SmartLifecycle {

    /** Above any counter, and any clock in microseconds until 2096, that a service may have used as a version before. */
    public static final long FIRST_VERSION = 4_000_000_000_000_000L;

    /**
     * The writes that are committed and not yet confirmed.
     *
     * @param age of the oldest; zero if there is none
     */
    public record Backlog(long writes, Duration age) {}

    private final OutboxTable table;
    private final WriteTransport transport;
    private final long minVersion;
    private volatile List<OutboxRelay> relays = List.of();

    /**
     * Nothing is published until {@link #start}.
     *
     * @param minVersion the lowest version to give from now on; usually {@link #FIRST_VERSION}
     */
    public LastroOutbox(DataSource dataSource, LastroProducer producer, long minVersion) {
        this.minVersion = Version.numbered(minVersion).number();
        this.table = new OutboxTable(dataSource);
        this.transport = WriteTransport.of(producer);
    }

    /**
     * Creates or replaces a document when the current transaction commits. It waits for other transactions that have
     * written the same document.
     *
     * @return the write's id and version, which its {@link OutcomeEvent} will have
     * @throws InvalidDocumentException if Lastro could never take it, or it has a version of its own
     * @throws IllegalStateException if there is no transaction on the outbox's database
     */
    public Confirmation upsert(Document document) {
        return store(document);
    }

    /** Removes a document when the current transaction commits. Otherwise it is as {@link #upsert}. */
    public Confirmation delete(Deletion deletion) {
        return store(deletion);
    }

    /** That of all the instances that share the database. */
    public Backlog backlog() {
        return table.backlog();
    }

    @Override
    public synchronized void start() {
        if (!isRunning()) {
            table.requireTables();
            relays = Stream.of(Lane.values())
                    .map(lane -> new OutboxRelay(lane, table, transport))
                    .toList();
            relays.forEach(OutboxRelay::start);
        }
    }

    /** What is left waits for another instance, or for the next start. */
    @Override
    public synchronized void stop() {
        try {
            for (OutboxRelay relay : relays) {
                relay.stop();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        relays = List.of();
    }

    @Override
    public boolean isRunning() {
        return !relays.isEmpty();
    }

    private Confirmation store(Publishable item) {
        if (!table.isInTransaction()) {
            throw new IllegalStateException(
                    "The outbox needs a transaction on its database: call it from a @Transactional method");
        }
        Draft.Ready draft =
                switch (transport.drafter().draft(item, currentCommit().count())) {
                    case Draft.Ready ready -> ready;
                    case Draft.Invalid invalid -> throw invalid.cause();
                };
        try {
            if (item.version() != null) {
                throw new InvalidWriteException("\"version\" must be left out: the outbox gives the versions");
            }
            Write write = draft.write()
                    .withVersion(
                            Version.numbered(table.nextVersion(draft.write().key(), minVersion)));
            table.add(
                    draft.lane(),
                    write.content() == null ? "" : write.key().tenant(),
                    transport.codec().encode(write),
                    transport.ambientHeaders().get().get(Topology.TRACE_HEADER));
            return Confirmation.of(write, draft.lane());
        } catch (InvalidWriteException e) {
            throw new InvalidDocumentException(e);
        }
    }

    private Commit currentCommit() {
        for (TransactionSynchronization registered : TransactionSynchronizationManager.getSynchronizations()) {
            if (registered instanceof Commit commit && commit.outbox == this) {
                return commit;
            }
        }
        Commit commit = new Commit(this);
        TransactionSynchronizationManager.registerSynchronization(commit);
        return commit;
    }

    /** One transaction's writes. They count as a batch, so those of a backfill take the bulk lane. */
    private static final class Commit implements TransactionSynchronization {

        private final LastroOutbox outbox;
        private int writes;

        Commit(LastroOutbox outbox) {
            this.outbox = outbox;
        }

        int count() {
            return ++writes;
        }

        @Override
        public void afterCommit() {
            outbox.relays.forEach(OutboxRelay::wake);
        }
    }
}
