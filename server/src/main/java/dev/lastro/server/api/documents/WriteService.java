package dev.lastro.server.api.documents;

import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.receipt.Receipt;
import dev.lastro.protocol.Lane;
import dev.lastro.protocol.Submission;
import dev.lastro.runtime.health.DatabaseHealth;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.collections.KnownCollections;
import dev.lastro.server.api.shedding.LoadShedder;
import dev.lastro.server.api.shedding.Priority;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** The course of a write request: admit, dispatch, confirm, and wait if asked to. */
@Component
class WriteService {

    private final WriteDispatcher dispatcher;
    private final ReceiptWatcher watcher;
    private final KnownCollections collections;
    private final LoadShedder shedder;
    private final DatabaseHealth database;

    WriteService(
            WriteDispatcher dispatcher,
            ReceiptWatcher watcher,
            KnownCollections collections,
            LoadShedder shedder,
            DatabaseHealth database) {
        this.dispatcher = dispatcher;
        this.watcher = watcher;
        this.collections = collections;
        this.shedder = shedder;
        this.database = database;
    }

    /** Returns when each write is confirmed, settled or refused. */
    List<WriteResult> submit(
            Caller caller, String collectionName, List<Submission> submissions, int lines, WriteOptions options) {
        // A missing or wrong tenant refuses the whole request, and not each of its writes.
        caller.tenant();
        boolean bulk = options.bulk()
                || submissions.stream().anyMatch(submission -> Lane.of(submission.change(), lines) == Lane.BULK);
        Priority priority = (bulk ? Priority.BULK_WRITE : Priority.LIVE_WRITE).of(caller);
        record Dispatched(CollectionView collection, List<WriteDispatcher.PendingWrite> pendingWrites) {}
        Supplier<Dispatched> dispatch = () -> {
            CollectionView collection = collections.currentOrLastSeen(collectionName);
            return new Dispatched(
                    collection,
                    dispatcher.dispatch(
                            new WriteDispatcher.Request(caller, collection, submissions, lines, options.bulk())));
        };
        // Requests that a frozen PostgreSQL has caught may hold every place, and intake has to go on.
        Dispatched dispatched = database.isUp() ? shedder.run(priority, dispatch) : dispatch.get();
        return dispatcher.confirm(dispatched.collection(), dispatched.pendingWrites());
    }

    WriteResult submitOne(Caller caller, String collectionName, Submission submission, WriteOptions options) {
        return submit(caller, collectionName, List.of(submission), 1, options).getFirst();
    }

    WriteResult awaitOne(WriteResult result, WriteOptions options) {
        return await(List.of(result), options).getFirst();
    }

    /** Replaces each queued result whose outcome becomes known in time. */
    List<WriteResult> await(List<WriteResult> results, WriteOptions options) {
        if (options.patience().isZero()) {
            return results;
        }
        List<UUID> queued = results.stream()
                .map(WriteService::writeIdIfQueued)
                .flatMap(Optional::stream)
                .toList();
        Map<UUID, Receipt> receipts = watcher.await(queued, options.patience());
        return results.stream()
                .map(result -> writeIdIfQueued(result)
                        .map(receipts::get)
                        .<WriteResult>map(WriteResult.Known::new)
                        .orElse(result))
                .toList();
    }

    private static Optional<UUID> writeIdIfQueued(WriteResult result) {
        return result instanceof WriteResult.Queued queued ? Optional.ofNullable(queued.writeId()) : Optional.empty();
    }
}
