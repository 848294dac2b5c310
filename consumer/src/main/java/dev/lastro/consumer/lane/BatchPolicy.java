package dev.lastro.consumer.lane;

import dev.lastro.index.document.FingerprintedWrite;
import dev.lastro.protocol.Content;
import dev.lastro.protocol.DocumentKey;
import dev.lastro.protocol.Lane;
import dev.lastro.runtime.limits.FairShare;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides what a worker does next with the deliveries that it holds. Each tenant with work gets its share of a lane's threads.
 *
 * @param waiting of both lanes, oldest first
 * @param inHand the batches that threads are working on
 */
record BatchPolicy(Lane lane, Collection<Delivery> waiting, Collection<List<Delivery>> inHand, FairShare shares) {

    /** Keeps one commit short, and a large document from failing or delaying others. */
    private static final int BATCH_BYTES = 256 * 1024;

    /** The share of the prefetch window past which a tenant's excess leaves it, so that the queue keeps moving. */
    private static final double CROWDED = 0.75;

    /**
     * Upserts of distinct documents of one collection: those of the tenant with the fewest threads for its weight, and then
     * those of tenants that have none.
     */
    List<Delivery> next(int most, Predicate<Delivery> wanted) {
        Map<String, Long> threads = threadsByTenant();
        ToDoubleFunction<Delivery> load =
                delivery -> (double) threads.getOrDefault(delivery.tenant(), 0L) / shares.weightOf(delivery.tenant());
        List<Delivery> ready = ready().stream()
                .filter(wanted)
                .sorted(Comparator.comparingDouble(load))
                .toList();
        return batchOf(
                ready.stream()
                        .filter(delivery ->
                                delivery.tenant().equals(ready.getFirst().tenant())
                                        || !threads.containsKey(delivery.tenant())),
                most);
    }

    /** A batch for tenants that have no thread while others have some. */
    List<Delivery> forNewcomers(int most) {
        Set<String> served = threadsByTenant().keySet();
        return served.isEmpty() ? List.of() : next(most, delivery -> !served.contains(delivery.tenant()));
    }

    /** A batch for a collection that the lane's threads are not busy with. */
    List<Delivery> forOtherCollections(int most) {
        Set<String> busy = upsertsInHand()
                .map(batch -> batch.getFirst().envelope().collection())
                .collect(Collectors.toSet());
        return busy.isEmpty()
                ? List.of()
                : next(most, delivery -> !busy.contains(delivery.envelope().collection()));
    }

    /** Deletes of distinct documents of one collection, whoever is working on those. */
    List<Delivery> deletes(int most) {
        Set<@Nullable DocumentKey> chosen = new HashSet<>();
        return batchOf(
                waiting.stream()
                        .filter(delivery -> delivery.lane() == lane
                                && delivery.isDelete()
                                && chosen.add(delivery.envelope().key())),
                most);
    }

    long bytesOfWindowInHand() {
        return upsertsInHand()
                .flatMap(List::stream)
                .filter(Delivery::isFromBroker)
                .mapToLong(delivery -> delivery.body().length)
                .sum();
    }

    /** Once the window is crowded, the waiting upserts in it whose tenants hold more than their share of half of it. */
    List<Delivery> excess(int window) {
        List<Delivery> held = Stream.concat(inHand.stream().flatMap(List::stream), waiting.stream())
                .filter(delivery -> delivery.lane() == lane && !delivery.isOver())
                .toList();
        if (held.stream().filter(Delivery::isFromBroker).count() <= CROWDED * window
                || threadsByTenant().isEmpty()) {
            return List.of();
        }
        Map<String, Long> holdings =
                held.stream().collect(Collectors.groupingBy(Delivery::tenant, Collectors.counting()));
        Set<String> over = holdings.entrySet().stream()
                .filter(holding -> 2 * holding.getValue() > window * shares.of(holding.getKey(), holdings.keySet()))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        return waiting.stream()
                .filter(delivery ->
                        delivery.lane() == lane && delivery.isFromBroker() && over.contains(delivery.tenant()))
                .filter(delivery -> delivery.claim() != null && !delivery.isDelete())
                .toList();
    }

    /**
     * One upsert for each document that is in nobody's hands: its highest, so that the others turn out stale and embed
     * nothing. Those go next, or a stream of higher ones would keep them waiting. Nothing passes a delete.
     */
    private Collection<Delivery> ready() {
        Set<@Nullable DocumentKey> closed = new HashSet<>();
        inHand.forEach(batch ->
                batch.forEach(delivery -> closed.add(delivery.envelope().key())));
        Map<@Nullable DocumentKey, Delivery> byDocument = new LinkedHashMap<>();
        for (Delivery delivery : waiting) {
            DocumentKey key = delivery.envelope().key();
            if (delivery.lane() == lane && delivery.isDelete()) {
                closed.add(key);
            } else if (delivery.lane() == lane && !closed.contains(key)) {
                byDocument.merge(
                        key,
                        delivery,
                        (first, later) -> !first.wasPassedOver() && later.overtakes(first) ? later : first);
            }
        }
        return byDocument.values();
    }

    private Map<String, Long> threadsByTenant() {
        return upsertsInHand()
                .collect(Collectors.groupingBy(batch -> batch.getFirst().tenant(), Collectors.counting()));
    }

    private Stream<List<Delivery>> upsertsInHand() {
        return inHand.stream()
                .filter(batch ->
                        batch.getFirst().lane() == lane && !batch.getFirst().isDelete());
    }

    private static List<Delivery> batchOf(Stream<Delivery> candidates, int most) {
        List<Delivery> batch = new ArrayList<>();
        long bytes = 0;
        for (Iterator<Delivery> next = candidates.iterator(); next.hasNext() && batch.size() < most; ) {
            Delivery delivery = next.next();
            if (batch.isEmpty()
                    || (goTogether(batch.getFirst(), delivery) && bytes + delivery.body().length <= BATCH_BYTES)) {
                batch.add(delivery);
                bytes += delivery.body().length;
            }
        }
        return batch;
    }

    private static boolean goTogether(Delivery one, Delivery other) {
        return !goesAlone(one)
                && !goesAlone(other)
                && one.envelope().collection().equals(other.envelope().collection());
    }

    /** A file's size says little of its work, and one that hangs its parser must keep no other waiting. */
    private static boolean goesAlone(Delivery delivery) {
        FingerprintedWrite claim = delivery.claim();
        Content content = claim == null ? null : claim.write().content();
        return claim == null || (content != null && content.isFile());
    }
}
