package dev.lastro.consumer.lane;

import static java.util.Objects.requireNonNull;

import dev.lastro.client.model.WriteError;
import dev.lastro.consumer.failure.Failure;
import dev.lastro.consumer.failure.FailureException;
import dev.lastro.consumer.failure.Retries;
import dev.lastro.consumer.indexing.Indexer;
import dev.lastro.consumer.indexing.IndexingMetrics;
import dev.lastro.consumer.settings.WorkerSettings;
import dev.lastro.index.document.Committer;
import dev.lastro.index.letter.Letter;
import dev.lastro.index.receipt.StoredReceipt;
import dev.lastro.models.Urgency;
import dev.lastro.producer.AmqpLastroProducer;
import dev.lastro.protocol.InvalidWriteException;
import dev.lastro.protocol.Lane;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * Applies each delivery, or parks it as a letter. Documents share a commit while all goes well; at the first failure each is tried
 * by itself, so that it fails alone.
 */
@Component
public class DeliveryProcessor {

    private static final Logger log = LoggerFactory.getLogger(DeliveryProcessor.class);

    private final Indexer indexer;
    private final MessageParker parker;
    private final AmqpLastroProducer producer;
    private final IndexingMetrics metrics;
    private final DeliverySpans spans;
    private final Counter retried;
    private final Retries retries;
    private final Clock clock;

    /** Fair, so that a suspect gets its turn even while batches keep coming. */
    private final ReadWriteLock bulkWork = new ReentrantReadWriteLock(true);

    DeliveryProcessor(
            Indexer indexer,
            MessageParker parker,
            AmqpLastroProducer producer,
            IndexingMetrics metrics,
            DeliverySpans spans,
            MeterRegistry meters,
            WorkerSettings settings,
            Clock clock,
            RandomGenerator random) {
        this.indexer = indexer;
        this.parker = parker;
        this.producer = producer;
        this.metrics = metrics;
        this.spans = spans;
        this.retried = meters.counter("lastro.retries");
        this.retries = new Retries(settings.retry(), random, Thread::sleep);
        this.clock = clock;
    }

    static Urgency urgencyOf(Lane lane) {
        return lane == Lane.LIVE ? Urgency.LIVE : Urgency.BULK;
    }

    /** Settles every delivery, or throws a {@link FailureException} and leaves the rest to be tried later. */
    public void process(List<Delivery> batch) {
        if (batch.getFirst().lane() == Lane.LIVE || batch.getFirst().isDelete()) {
            settle(batch);
        } else {
            holding(bulkWork.readLock(), () -> settle(batch));
        }
    }

    /**
     * Runs the work while no other bulk upsert is being processed, so that a crash has one likely cause. Live writes and
     * deletes go on: they are small, and somebody is waiting for them.
     */
    public void inIsolation(Runnable work) {
        holding(bulkWork.writeLock(), work);
    }

    private static void holding(Lock lock, Runnable work) {
        lock.lock();
        try {
            work.run();
        } finally {
            lock.unlock();
        }
    }

    private void settle(List<Delivery> batch) {
        batch.stream().filter(Delivery::isMisplaced).forEach(spans.each(this::moveToBulk));
        List<Delivery> rest =
                batch.stream().filter(delivery -> !delivery.isOver()).toList();
        if (rest.size() < 2 || !spans.together(rest, () -> tryTogether(rest))) {
            rest.stream().filter(delivery -> !delivery.isOver()).forEach(spans.each(this::tryAlone));
        }
    }

    private boolean tryTogether(List<Delivery> batch) {
        List<Committer.Result> results;
        try {
            results = index(batch);
        } catch (FailureException e) {
            if (e.failure() instanceof Failure.Paused) {
                throw e;
            }
            return false;
        }
        for (int i = 0; i < batch.size(); i++) {
            conclude(batch.get(i), results.get(i));
        }
        return true;
    }

    private void tryAlone(Delivery delivery) {
        List<Letter.Attempt> attempts = new ArrayList<>();
        Committer.Result result;
        try {
            result = retries.run(() -> attempt(delivery, attempts));
        } catch (FailureException e) {
            if (e.failure() instanceof Failure.TooSlowForLive) {
                delivery.markTooSlowForLive();
                moveToBulk(delivery);
            } else {
                parker.park(delivery, dispositionAfter(e, attempts));
            }
            return;
        }
        conclude(delivery, result);
    }

    private Committer.Result attempt(Delivery delivery, List<Letter.Attempt> failed) {
        if (!failed.isEmpty()) {
            retried.increment();
        }
        try {
            return index(List.of(delivery)).getFirst();
        } catch (FailureException e) {
            if (e.failure() instanceof Failure.Fault fault) {
                failed.add(new Letter.Attempt(clock.instant(), fault.code(), fault.reason()));
            }
            throw e;
        }
    }

    private static Letter.Disposition dispositionAfter(FailureException last, List<Letter.Attempt> attempts) {
        return switch (last.failure()) {
            case Failure.Fault fault -> new Letter.Dead(fault.stage().label(), fault.code(), fault.reason(), attempts);
            case Failure.ModelDown down ->
                Letter.Waiting.untilModelReturns(Failure.Stage.EMBED.label(), down.code(), down.reason());
            case Failure.ParserDown down ->
                Letter.Waiting.forRoom(Failure.Stage.EXTRACT.label(), "parser_unavailable", down.reason());
            case Failure.TooSlowForLive scan -> throw last;
            case Failure.Paused paused -> throw last;
        };
    }

    private List<Committer.Result> index(List<Delivery> batch) {
        try {
            return indexer.index(
                    batch.stream().map(Delivery::job).toList(),
                    urgencyOf(batch.getFirst().lane()));
        } catch (FailureException e) {
            throw e;
        } catch (InvalidWriteException e) {
            throw new FailureException(
                    new Failure.Permanent(Failure.Stage.PREPARE, e.code(), String.valueOf(e.getMessage())));
        } catch (RuntimeException | StackOverflowError e) {
            // An exception's message may quote the document, so only its type and place are kept.
            log.error(
                    "Indexing failed with {} at {}",
                    e.getClass().getName(),
                    Stream.of(e.getStackTrace()).limit(8).toList());
            throw new FailureException(new Failure.Transient(
                    Failure.Stage.PREPARE, "internal_error", e.getClass().getName() + "; see the worker's log"));
        }
    }

    private void conclude(Delivery delivery, Committer.Result result) {
        switch (result) {
            case Committer.Result.Done(StoredReceipt receipt) -> {
                delivery.acknowledge();
                metrics.count(delivery.lane(), receipt.outcome());
                metrics.delay(delivery.lane(), Duration.between(delivery.sentAt(), clock.instant()));
                spans.settled(delivery, receipt.outcome());
            }
            case Committer.Result.Refused(WriteError cause) ->
                parker.park(
                        delivery,
                        Letter.Dead.at(clock.instant(), Failure.Stage.COMMIT.label(), cause.code(), cause.message()));
        }
    }

    private void moveToBulk(Delivery delivery) {
        try {
            producer.send(requireNonNull(delivery.fingerprinted()).write(), Lane.BULK)
                    .join();
            delivery.acknowledge();
        } catch (CompletionException e) {
            parker.park(
                    delivery,
                    Letter.Waiting.forRoom(
                            Failure.Stage.QUEUE.label(),
                            "oversize",
                            "Too large or too slow for the live lane, and the bulk lane did not take it"));
        }
    }
}
