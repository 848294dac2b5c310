package dev.lastro.server.api.documents;

import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.receipt.Receipt;
import dev.lastro.protocol.Lane;
import dev.lastro.protocol.Submission;
import dev.lastro.runtime.health.DatabaseHealth;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.collections.KnownCollections;
import dev.lastro.server.api.shedding.Priority;
import dev.lastro.server.api.shedding.Shedder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** The course of a write request: admit, dispatch, confirm, and wait if asked to. */
@Component
class Writes {

    private final Reception reception;
    private final ReceiptWatcher watcher;
    private final KnownCollections collections;
    private final Shedder shedder;
    private final DatabaseHealth database;

    Writes(
            Reception reception,
            ReceiptWatcher watcher,
            KnownCollections collections,
            Shedder shedder,
            DatabaseHealth database) {
        this.reception = reception;
        this.watcher = watcher;
        this.collections = collections;
        this.shedder = shedder;
        this.database = database;
    }

    /** Returns when each write is confirmed, settled or refused. */
    List<Fate> submit(
            Caller caller, String collectionName, List<Submission> submissions, int lines, WriteOptions options) {
        // A missing or wrong tenant refuses the whole request, and not each of its writes.
        caller.tenant();
        boolean bulk = options.bulk()
                || submissions.stream().anyMatch(submission -> Lane.of(submission.change(), lines) == Lane.BULK);
        Priority priority = (bulk ? Priority.BULK_WRITE : Priority.LIVE_WRITE).of(caller);
        record Dispatched(CollectionView collection, List<Reception.Parcel> parcels) {}
        Supplier<Dispatched> dispatch = () -> {
            CollectionView collection = collections.currentOrLastSeen(collectionName);
            return new Dispatched(
                    collection,
                    reception.dispatch(new Reception.Request(caller, collection, submissions, lines, options.bulk())));
        };
        // Requests that a frozen PostgreSQL has caught may hold every place, and intake has to go on.
        Dispatched dispatched = database.isUp() ? shedder.run(priority, dispatch) : dispatch.get();
        return reception.confirm(dispatched.collection(), dispatched.parcels());
    }

    Fate submitOne(Caller caller, String collectionName, Submission submission, WriteOptions options) {
        return submit(caller, collectionName, List.of(submission), 1, options).getFirst();
    }

    Fate awaitOne(Fate fate, WriteOptions options) {
        return await(List.of(fate), options).getFirst();
    }

    /** Replaces each queued fate whose outcome becomes known in time. */
    List<Fate> await(List<Fate> fates, WriteOptions options) {
        if (options.patience().isZero()) {
            return fates;
        }
        List<UUID> queued = fates.stream()
                .map(Writes::writeIdIfQueued)
                .flatMap(Optional::stream)
                .toList();
        Map<UUID, Receipt> receipts = watcher.await(queued, options.patience());
        return fates.stream()
                .map(fate -> writeIdIfQueued(fate)
                        .map(receipts::get)
                        .<Fate>map(Fate.Known::new)
                        .orElse(fate))
                .toList();
    }

    private static Optional<UUID> writeIdIfQueued(Fate fate) {
        return fate instanceof Fate.Queued queued ? Optional.ofNullable(queued.writeId()) : Optional.empty();
    }
}
