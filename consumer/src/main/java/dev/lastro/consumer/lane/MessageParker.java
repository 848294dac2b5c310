package dev.lastro.consumer.lane;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.consumer.gate.DatabaseGate;
import dev.lastro.consumer.indexing.IndexingMetrics;
import dev.lastro.index.collection.CollectionStore;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.letter.Letter;
import dev.lastro.index.letter.LetterFiler;
import dev.lastro.index.receipt.Outcome;
import dev.lastro.protocol.Lane;
import dev.lastro.protocol.VersionClock;
import dev.lastro.runtime.limits.LetterQuota;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Turns deliveries into letters while the table has room. */
@Component
public class MessageParker {

    private static final Logger log = LoggerFactory.getLogger(MessageParker.class);

    private final DatabaseGate database;
    private final CollectionStore collections;
    private final LetterFiler filer;
    private final LetterQuota quota;
    private final IndexingMetrics metrics;
    private final DeliverySpans spans;

    MessageParker(
            DatabaseGate database,
            CollectionStore collections,
            LetterFiler filer,
            LetterQuota quota,
            IndexingMetrics metrics,
            DeliverySpans spans) {
        this.database = database;
        this.collections = collections;
        this.filer = filer;
        this.quota = quota;
        this.metrics = metrics;
        this.spans = spans;
    }

    public boolean hasAnyRoom() {
        return database.call(quota::hasAnyRoom);
    }

    public boolean hasRoom(Delivery delivery) {
        return database.call(() -> quota.hasRoom(delivery.tenant(), delivery.isDelete()));
    }

    /** Moves to the table those that their tenants have room for, and returns them. */
    List<Delivery> defer(List<Delivery> deliveries) {
        Map<Delivery, Letter> letters = new LinkedHashMap<>();
        for (Delivery delivery : deliveries) {
            if (hasRoom(delivery)) {
                Letter letter = letterOf(delivery, Letter.Waiting.DEFERRED);
                quota.add(letter);
                letters.put(delivery, letter);
            }
        }
        if (!letters.isEmpty()) {
            database.run(() -> filer.defer(List.copyOf(letters.values())));
        }
        letters.keySet().forEach(Delivery::setAside);
        return List.copyOf(letters.keySet());
    }

    /**
     * Files the letter and then acknowledges the delivery. With its tenant's share of the table used up, the message goes to the dead-letter
     * queue instead; when that is full too, it stays in its lane and producers are refused.
     */
    public void park(Delivery delivery, Letter.Disposition disposition) {
        if (delivery.origin() instanceof Origin.Table || hasRoom(delivery)) {
            file(delivery, disposition);
        } else {
            Letter letter = letterOf(delivery, disposition);
            database.run(() -> collectionOf(delivery).ifPresent(collection -> filer.withhold(collection, letter)));
            delivery.reject();
        }
    }

    /** Files the letter whatever the bounds say. */
    public void file(Delivery delivery, Letter.Disposition disposition) {
        Letter letter = letterOf(delivery, disposition);
        Optional<Outcome> outcome =
                database.call(() -> filer.file(collectionOf(delivery).orElse(null), letter));
        quota.add(letter);
        if (disposition instanceof Letter.Waiting && outcome.isEmpty()) {
            delivery.setAside();
        } else {
            delivery.acknowledge();
        }
        spans.alone(delivery, () -> report(delivery, disposition, outcome));
    }

    private void report(Delivery delivery, Letter.Disposition disposition, Optional<Outcome> outcome) {
        outcome.ifPresent(known -> metrics.count(delivery.lane(), known));
        if (outcome.isEmpty() || outcome.get() == Outcome.FAILED) {
            metrics.filed(disposition);
            spans.filed(delivery, disposition);
        } else {
            spans.settled(delivery, outcome.get());
        }
        if (outcome.equals(Optional.of(Outcome.FAILED))) {
            log.warn(
                    "A message of the {} lane became a dead letter: {} at {}",
                    delivery.lane().routingKey(),
                    disposition.code(),
                    disposition.stage());
        }
    }

    private Optional<CollectionView> collectionOf(Delivery delivery) {
        return Optional.ofNullable(delivery.envelope().key()).flatMap(key -> collections.find(key.collection()));
    }

    private static Letter letterOf(Delivery delivery, Letter.Disposition disposition) {
        return new Letter(
                delivery.body(),
                delivery.isMisplaced() ? Lane.BULK : delivery.lane(),
                delivery.envelope(),
                delivery.fingerprinted(),
                requireNonNullElse(delivery.envelope().sentAt(), VersionClock.microseconds(delivery.receivedAt())),
                delivery.origin().traceparent(),
                disposition);
    }
}
