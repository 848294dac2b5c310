package dev.lastro.server.api.write;

import dev.lastro.client.model.ErrorCode;
import dev.lastro.client.model.Receipt;
import dev.lastro.client.model.Role;
import dev.lastro.client.model.WriteOptions;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.document.Purger;
import dev.lastro.index.erasure.ErasureGuard;
import dev.lastro.index.receipt.StoredReceipt;
import dev.lastro.protocol.Change;
import dev.lastro.protocol.DocumentKey;
import dev.lastro.protocol.Lane;
import dev.lastro.protocol.Submission;
import dev.lastro.protocol.Version;
import dev.lastro.protocol.VersionClock;
import dev.lastro.runtime.health.DatabaseHealth;
import dev.lastro.runtime.limits.LimitSettings;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.collections.KnownCollections;
import dev.lastro.server.api.error.ApiException;
import dev.lastro.server.api.shedding.LoadShedder;
import dev.lastro.server.api.shedding.Priority;
import dev.lastro.server.api.shedding.Ticket;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The path of a write: read it, admit it, dispatch it, await its confirm, and then its outcome if that is asked for. */
@Service
public class WriteService {

    private final RequestBodyReader bodies;
    private final WriteDispatcher dispatcher;
    private final ReceiptWatcher watcher;
    private final Purger purger;
    private final KnownCollections collections;
    private final LoadShedder shedder;
    private final DatabaseHealth database;
    private final LimitSettings limits;
    private final VersionClock clock;
    private final ErasureGuard erasures;

    WriteService(
            RequestBodyReader bodies,
            WriteDispatcher dispatcher,
            ReceiptWatcher watcher,
            Purger purger,
            KnownCollections collections,
            LoadShedder shedder,
            DatabaseHealth database,
            LimitSettings limits,
            Clock clock,
            ErasureGuard erasures) {
        this.bodies = bodies;
        this.dispatcher = dispatcher;
        this.watcher = watcher;
        this.purger = purger;
        this.collections = collections;
        this.shedder = shedder;
        this.database = database;
        this.limits = limits;
        this.clock = new VersionClock(clock);
        this.erasures = erasures;
    }

    /** The protocol's own parser reads the JSON, so that HTTP and AMQP cannot disagree. */
    public Receipt upsert(Caller caller, String collection, String id, RequestContent json, WriteOptions options) {
        WriteResult result = bodies.read(
                caller.tenant(),
                json,
                limits.message(),
                body -> submitOne(caller, collection, Submission.parseBody(id, body), options));
        return awaitOne(caller, result, options);
    }

    public Receipt delete(Caller caller, String collection, String id, @Nullable Long version, WriteOptions options) {
        Submission deletion =
                new Submission(id, version == null ? null : Version.numbered(version), new Change.Delete());
        return awaitOne(caller, submitOne(caller, collection, deletion, options), options);
    }

    /** Not a message, so that it works with a lane paused or full. */
    public Receipt purge(Caller caller, String collection, String id) {
        DocumentKey key = new DocumentKey(collection, caller.tenant(), id);
        if (!caller.grant().allows(Role.ADMIN)) {
            throw ApiException.forbidden("A purge needs a key with the role admin");
        }
        refuseIfErasing(key.tenant());
        return new WriteResult.Known(purger.purge(collections.current(collection), key, clock.next())).receiptOrThrow();
    }

    /** Returns when each write is confirmed, settled or refused. */
    List<WriteResult> submit(
            Caller caller, String collectionName, List<Submission> submissions, int lines, WriteOptions options) {
        caller.require(Role.WRITE);
        // A missing or wrong tenant refuses the whole request, and not each of its writes.
        caller.tenant();
        boolean bulk = options.bulk()
                || submissions.stream().anyMatch(submission -> Lane.of(submission.change(), lines) == Lane.BULK);
        Ticket ticket = (bulk ? Priority.BULK_WRITE : Priority.LIVE_WRITE).of(caller);
        record Dispatched(CollectionView collection, List<WriteDispatcher.PendingWrite> pendingWrites) {}
        Supplier<Dispatched> dispatch = () -> {
            CollectionView collection = collections.currentOrLastSeen(collectionName);
            refuseIfErasing(caller.tenant());
            return new Dispatched(
                    collection,
                    dispatcher.dispatch(
                            new WriteDispatcher.Request(caller, collection, submissions, lines, options.bulk())));
        };
        // Requests that a frozen PostgreSQL has caught may hold every place, and intake has to go on.
        Dispatched dispatched = database.isUp() ? shedder.run(ticket, dispatch) : dispatch.get();
        return shedder.await(
                caller.tenant(), () -> dispatcher.confirm(dispatched.collection(), dispatched.pendingWrites()));
    }

    WriteResult submitOne(Caller caller, String collectionName, Submission submission, WriteOptions options) {
        return submit(caller, collectionName, List.of(submission), 1, options).getFirst();
    }

    Receipt awaitOne(Caller caller, WriteResult result, WriteOptions options) {
        return await(caller, List.of(result), options).getFirst().receiptOrThrow();
    }

    /** Replaces each queued result whose outcome becomes known in time. */
    List<WriteResult> await(Caller caller, List<WriteResult> results, WriteOptions options) {
        if (options.waitTime().isZero()) {
            return results;
        }
        List<UUID> queued = results.stream()
                .map(WriteService::writeIdIfQueued)
                .flatMap(Optional::stream)
                .toList();
        Map<UUID, StoredReceipt> receipts =
                shedder.await(caller.tenant(), () -> watcher.await(queued, options.waitTime()));
        return results.stream()
                .map(result -> writeIdIfQueued(result)
                        .map(receipts::get)
                        .<WriteResult>map(WriteResult.Known::new)
                        .orElse(result))
                .toList();
    }

    /** A worker would drop the write, and its sender had better know. */
    private void refuseIfErasing(String tenant) {
        if (database.ifUp(() -> erasures.isErasing(tenant)).orElse(false)) {
            throw new ApiException(
                    ErrorCode.TENANT_ERASING,
                    "The tenant is being erased; it takes writes again once it has left the list of tenants");
        }
    }

    private static Optional<UUID> writeIdIfQueued(WriteResult result) {
        return result instanceof WriteResult.Queued queued ? Optional.ofNullable(queued.writeId()) : Optional.empty();
    }
}
