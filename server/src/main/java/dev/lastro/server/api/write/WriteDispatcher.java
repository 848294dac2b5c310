package dev.lastro.server.api.write;

import static java.util.Objects.requireNonNull;

import dev.lastro.client.model.ErrorCode;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.document.FingerprintedWrite;
import dev.lastro.index.document.StoredState;
import dev.lastro.producer.PublishException;
import dev.lastro.protocol.DocumentKey;
import dev.lastro.protocol.InvalidWriteException;
import dev.lastro.protocol.Lane;
import dev.lastro.protocol.Limits;
import dev.lastro.protocol.Submission;
import dev.lastro.protocol.VersionClock;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.error.ApiException;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Accepts writes. Only the broker's confirm is needed for that; PostgreSQL, while it answers, lets the API conclude some
 * writes on the spot, show the others as queued, and hide at once what they delete or restrict.
 */
@Component
class WriteDispatcher {

    /**
     * One request's writes.
     *
     * @param lines how many lines the request had, which decides the lane together with {@code bulk}
     */
    record Request(Caller caller, CollectionView collection, List<Submission> submissions, int lines, boolean bulk) {}

    /** A write on its way, with a result as soon as it has one. */
    static final class PendingWrite {
        private @Nullable FingerprintedWrite fingerprinted;
        private @Nullable WriteResult result;

        /** From its publishing until its result is known. */
        private @Nullable CompletableFuture<Optional<PublishException>> confirm;

        private FingerprintedWrite fingerprinted() {
            return requireNonNull(fingerprinted);
        }
    }

    private final EarlyOutcomes early;
    private final WriteAnnouncer announcer;
    private final LaneSender sender;
    private final Limits limits;
    private final VersionClock clock;

    private final Counter accepted;

    WriteDispatcher(
            EarlyOutcomes early,
            WriteAnnouncer announcer,
            LaneSender sender,
            Limits limits,
            Clock clock,
            MeterRegistry meters) {
        this.early = early;
        this.announcer = announcer;
        this.sender = sender;
        this.limits = limits;
        this.clock = new VersionClock(clock);

        this.accepted = meters.counter("lastro.writes.queued");
    }

    /** Settles or publishes each write, without waiting for any confirm. */
    List<PendingWrite> dispatch(Request request) {
        Map<DocumentKey, StoredState> stored = early.read(request.collection(), keysOf(request));
        WriteFactory factory = new WriteFactory(request.caller(), stored, clock, limits);
        List<PendingWrite> pendingWrites = request.submissions().stream()
                .map(submission -> draft(request, factory, submission))
                .toList();
        concludeEarly(request, pending(pendingWrites), stored);
        Set<DocumentKey> deleted = new HashSet<>();
        for (PendingWrite pendingWrite : pending(pendingWrites)) {
            // A worker might take this write before the delete that it follows, and find it stale or in conflict.
            if (deleted.contains(pendingWrite.fingerprinted().key())) {
                announce(request.collection(), pendingWrites);
                deleted.clear();
            }
            pendingWrite.confirm = sender.send(pendingWrite.fingerprinted(), laneOf(request, pendingWrite));
            if (pendingWrite.fingerprinted().isDelete()) {
                deleted.add(pendingWrite.fingerprinted().key());
            }
        }
        return pendingWrites;
    }

    /** Waits for the confirms, each of which the producer ends within its timeout. */
    List<WriteResult> confirm(CollectionView collection, List<PendingWrite> pendingWrites) {
        announce(collection, pendingWrites);
        return pendingWrites.stream()
                .map(pendingWrite -> requireNonNull(pendingWrite.result))
                .toList();
    }

    private void announce(CollectionView collection, List<PendingWrite> pendingWrites) {
        List<PendingWrite> queued = new ArrayList<>();
        for (PendingWrite pendingWrite : pendingWrites) {
            if (pendingWrite.confirm != null) {
                pendingWrite.result = sender.settle(pendingWrite.fingerprinted(), pendingWrite.confirm.join());
                pendingWrite.confirm = null;
                if (pendingWrite.result instanceof WriteResult.Queued) {
                    queued.add(pendingWrite);
                }
            }
        }
        accepted.increment(queued.size());
        List<FingerprintedWrite> notHidden = announcer.announce(
                collection, queued.stream().map(PendingWrite::fingerprinted).toList());
        for (PendingWrite pendingWrite : queued) {
            if (notHidden.contains(pendingWrite.fingerprinted())) {
                ApiException busy = ApiException.unavailable(
                        ErrorCode.CONTENTION,
                        "The write is queued, but PostgreSQL was too busy to hide the document at once; send it again");
                pendingWrite.result = new WriteResult.Refused(
                        pendingWrite.fingerprinted().key().id(), busy);
            }
        }
    }

    private static PendingWrite draft(Request request, WriteFactory factory, Submission submission) {
        PendingWrite pendingWrite = new PendingWrite();
        try {
            pendingWrite.fingerprinted = FingerprintedWrite.of(factory.draft(keyOf(request, submission), submission));
        } catch (InvalidWriteException | ApiException e) {
            pendingWrite.result = new WriteResult.Refused(submission.id(), ApiException.of(e));
        }
        return pendingWrite;
    }

    /** Only a document's first write in the request: what becomes of a later one depends on it. */
    private void concludeEarly(
            Request request, List<PendingWrite> pendingWrites, Map<DocumentKey, StoredState> stored) {
        Set<DocumentKey> seen = new HashSet<>();
        List<PendingWrite> first = pendingWrites.stream()
                .filter(pendingWrite -> seen.add(pendingWrite.fingerprinted().key()))
                .toList();
        Map<FingerprintedWrite, Lane> lanes = first.stream()
                .collect(Collectors.toMap(PendingWrite::fingerprinted, pendingWrite -> laneOf(request, pendingWrite)));
        Map<FingerprintedWrite, WriteResult> results = early.conclude(request.collection(), lanes, stored);
        first.forEach(pendingWrite -> pendingWrite.result = results.get(pendingWrite.fingerprinted()));
    }

    private static Lane laneOf(Request request, PendingWrite pendingWrite) {
        return request.bulk() && !pendingWrite.fingerprinted().isDelete()
                ? Lane.BULK
                : Lane.of(pendingWrite.fingerprinted().write().change(), request.lines());
    }

    private static List<PendingWrite> pending(List<PendingWrite> pendingWrites) {
        return pendingWrites.stream()
                .filter(pendingWrite -> pendingWrite.result == null)
                .toList();
    }

    private static List<DocumentKey> keysOf(Request request) {
        List<DocumentKey> keys = new ArrayList<>();
        for (Submission submission : request.submissions()) {
            try {
                keys.add(keyOf(request, submission));
            } catch (InvalidWriteException e) {
                // Drafting refuses that one by itself.
            }
        }
        return keys;
    }

    private static DocumentKey keyOf(Request request, Submission submission) {
        return new DocumentKey(request.collection().name(), request.caller().tenant(), submission.id());
    }
}
