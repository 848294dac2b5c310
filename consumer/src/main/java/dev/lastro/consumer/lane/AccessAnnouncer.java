package dev.lastro.consumer.lane;

import static java.util.Objects.requireNonNull;

import dev.lastro.consumer.gate.DatabaseGate;
import dev.lastro.index.collection.CollectionStore;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.document.DocumentStates;
import dev.lastro.index.document.FingerprintedWrite;
import dev.lastro.index.document.StoredState;
import dev.lastro.index.document.WritePrecheck;
import dev.lastro.protocol.DocumentKey;
import dev.lastro.protocol.Lane;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Tells documents of the deletes and restrictions that this worker holds, so that those take effect before their turn
 * comes. A write from the API has been announced already; one that was published straight to the broker has not.
 */
@Component
public class AccessAnnouncer {

    private static final Duration INTERVAL = Duration.ofMillis(100);

    private final DeliveryBuffer buffer;
    private final DatabaseGate database;
    private final CollectionStore collections;
    private final DocumentStates states;
    private final WritePrecheck precheck;

    AccessAnnouncer(
            DeliveryBuffer buffer,
            DatabaseGate database,
            CollectionStore collections,
            DocumentStates states,
            WritePrecheck precheck) {
        this.buffer = buffer;
        this.database = database;
        this.collections = collections;
        this.states = states;
        this.precheck = precheck;
    }

    public Duration announceHeld() {
        announce(Stream.of(Lane.values())
                .flatMap(lane -> buffer.held(lane).stream())
                .toList());
        return INTERVAL;
    }

    void announce(List<Delivery> deliveries) {
        List<Delivery> held =
                deliveries.stream().filter(Delivery::isUnannounced).toList();
        held.stream()
                .map(delivery -> requireNonNull(delivery.fingerprinted()))
                .collect(Collectors.groupingBy(
                        fingerprinted -> fingerprinted.key().collection()))
                .forEach((name, writes) -> database.run(
                        () -> collections.find(name).ifPresent(collection -> announce(collection, writes))));
        held.forEach(Delivery::markAnnounced);
    }

    /** Reads first, so as not to lock the documents that know already. */
    private void announce(CollectionView collection, List<FingerprintedWrite> writes) {
        Map<DocumentKey, StoredState> stored = states.read(
                collection, writes.stream().map(FingerprintedWrite::key).toList());
        List<FingerprintedWrite> news = writes.stream()
                .filter(fingerprinted -> isNews(fingerprinted, stored.get(fingerprinted.key())))
                .toList();
        if (!news.isEmpty()) {
            precheck.announce(collection, news);
        }
    }

    private static boolean isNews(FingerprintedWrite fingerprinted, @Nullable StoredState state) {
        return state == null || !state.learn(fingerprinted.known()).equals(state);
    }
}
