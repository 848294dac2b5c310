package dev.lastro.server.api.documents;

import static java.util.Objects.requireNonNull;

import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.document.Claim;
import dev.lastro.index.document.StoredState;
import dev.lastro.producer.AmqpLastroProducer;
import dev.lastro.producer.BrokerUnavailableException;
import dev.lastro.producer.InvalidDocumentException;
import dev.lastro.producer.PublishException;
import dev.lastro.producer.QueueFullException;
import dev.lastro.protocol.DocumentKey;
import dev.lastro.protocol.InvalidWriteException;
import dev.lastro.protocol.Lane;
import dev.lastro.protocol.Limits;
import dev.lastro.protocol.Submission;
import dev.lastro.protocol.VersionClock;
import dev.lastro.protocol.Write;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.broker.LaneAdmission;
import dev.lastro.server.api.http.Problem;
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
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/**
 * Accepts writes. Only the broker's confirm is needed for that; PostgreSQL, while it answers, lets the API conclude some
 * writes on the spot, show the others as queued, and hide at once what they delete or restrict.
 */
@Component
class Reception {

    /**
     * One request's writes.
     *
     * @param lines how many lines the request had, which decides the lane together with {@code bulk}
     */
    record Request(Caller caller, CollectionView collection, List<Submission> submissions, int lines, boolean bulk) {}

    /** A write on its way, with a fate as soon as it has one. */
    static final class Parcel {
        private @Nullable Claim claim;
        private CompletableFuture<Fate> fate = new CompletableFuture<>();
        private boolean unannounced;

        private Claim claim() {
            return requireNonNull(claim);
        }
    }

    private final EarlyOutcomes early;
    private final Announcements announcements;
    private final AmqpLastroProducer producer;
    private final LaneAdmission admission;
    private final RetryAdvice advice;
    private final Limits limits;
    private final VersionClock clock;

    private final Counter accepted;

    Reception(
            EarlyOutcomes early,
            Announcements announcements,
            AmqpLastroProducer producer,
            LaneAdmission admission,
            RetryAdvice advice,
            Limits limits,
            Clock clock,
            MeterRegistry meters) {
        this.early = early;
        this.announcements = announcements;
        this.producer = producer;
        this.admission = admission;
        this.advice = advice;
        this.limits = limits;
        this.clock = new VersionClock(clock);

        this.accepted = meters.counter("lastro.writes.queued");
    }

    /** Settles or publishes each write, without waiting for any confirm. */
    List<Parcel> dispatch(Request request) {
        Map<DocumentKey, StoredState> stored = early.read(request.collection(), keysOf(request));
        Drafting drafting = new Drafting(request.caller(), stored, clock, limits);
        List<Parcel> parcels = request.submissions().stream()
                .map(submission -> draft(request, drafting, submission))
                .toList();
        concludeEarly(request, pending(parcels), stored);
        Set<DocumentKey> deleted = new HashSet<>();
        for (Parcel parcel : pending(parcels)) {
            // A worker might take this write before the delete that it follows, and find it stale or in conflict.
            if (deleted.contains(parcel.claim().key())) {
                announce(request.collection(), parcels);
                deleted.clear();
            }
            publish(request, parcel);
            if (parcel.claim().isDelete()) {
                deleted.add(parcel.claim().key());
            }
        }
        return parcels;
    }

    /** Waits for the confirms, each of which the producer ends within its timeout. */
    List<Fate> confirm(CollectionView collection, List<Parcel> parcels) {
        announce(collection, parcels);
        return parcels.stream().map(parcel -> parcel.fate.join()).toList();
    }

    private void announce(CollectionView collection, List<Parcel> parcels) {
        List<Parcel> queued = parcels.stream()
                .filter(parcel -> parcel.unannounced && parcel.fate.join() instanceof Fate.Queued)
                .toList();
        accepted.increment(queued.size());
        List<Claim> unheeded = announcements.announce(
                collection, queued.stream().map(Parcel::claim).toList());
        for (Parcel parcel : queued) {
            parcel.unannounced = false;
            if (unheeded.contains(parcel.claim())) {
                Problem busy = Problem.unavailable(
                        "contention",
                        "The write is queued, but PostgreSQL was too busy to hide the document at once; send it again");
                parcel.fate = CompletableFuture.completedFuture(
                        new Fate.Refused(parcel.claim().key().id(), busy));
            }
        }
    }

    private static Parcel draft(Request request, Drafting drafting, Submission submission) {
        Parcel parcel = new Parcel();
        try {
            parcel.claim = Claim.of(drafting.draft(keyOf(request, submission), submission));
        } catch (InvalidWriteException e) {
            parcel.fate.complete(new Fate.Refused(submission.id(), Problem.of(e)));
        } catch (Problem e) {
            parcel.fate.complete(new Fate.Refused(submission.id(), e));
        }
        return parcel;
    }

    /** Only a document's first write in the request: what becomes of a later one depends on it. */
    private void concludeEarly(Request request, List<Parcel> parcels, Map<DocumentKey, StoredState> stored) {
        Set<DocumentKey> seen = new HashSet<>();
        List<Parcel> first = parcels.stream()
                .filter(parcel -> seen.add(parcel.claim().key()))
                .toList();
        Map<Claim, Lane> lanes =
                first.stream().collect(Collectors.toMap(Parcel::claim, parcel -> laneOf(request, parcel)));
        Map<Claim, Fate> fates = early.conclude(request.collection(), lanes, stored);
        first.forEach(parcel -> Optional.ofNullable(fates.get(parcel.claim())).ifPresent(parcel.fate::complete));
    }

    private static Lane laneOf(Request request, Parcel parcel) {
        return request.bulk() && !parcel.claim().isDelete()
                ? Lane.BULK
                : Lane.of(parcel.claim().write().change(), request.lines());
    }

    private void publish(Request request, Parcel parcel) {
        Write write = parcel.claim().write();
        String id = write.key().id();
        parcel.unannounced = true;
        Lane lane = laneOf(request, parcel);
        parcel.fate = producer.send(write, lane).handle((confirmation, failure) -> {
            admission.note(lane, failure);
            return failure == null
                    ? Fate.Queued.of(write)
                    : new Fate.Refused(id, problemOf((PublishException) failure));
        });
    }

    private Problem problemOf(PublishException refusal) {
        String detail = String.valueOf(refusal.getMessage());
        return switch (refusal) {
            case QueueFullException full ->
                new Problem(HttpStatus.SERVICE_UNAVAILABLE, full.code(), detail, advice.untilRoomIn(full.lane()));
            case BrokerUnavailableException down ->
                new Problem(HttpStatus.SERVICE_UNAVAILABLE, down.code(), detail, advice.untilBrokerReturns());
            case InvalidDocumentException invalid ->
                invalid.code().equals(InvalidWriteException.TOO_LARGE)
                        ? Problem.tooLarge(detail)
                        : Problem.invalid(detail);
        };
    }

    private static List<Parcel> pending(List<Parcel> parcels) {
        return parcels.stream().filter(parcel -> !parcel.fate.isDone()).toList();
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
