package dev.lastro.consumer.lane;

import dev.lastro.index.document.FingerprintedWrite;
import dev.lastro.protocol.Content;
import dev.lastro.protocol.DocumentKey;
import dev.lastro.protocol.Lane;
import dev.lastro.runtime.limits.FairShare;
import java.time.Duration;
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

    /** For a tenant with no backlog in the table, as fair queueing gives a sparse flow. It is bounded, so that none starves. */
    private static final Duration HEAD_START = Duration.ofSeconds(5);

    /**
     * Upserts of distinct documents of one collection: those of the tenant with the fewest threads for its weight, and then
     * those of tenants that have none. A backlog never rides with a tenant that has no backlog, which it would slow.
     */
    List<Delivery> next(int most, Predicate<Delivery> wanted) {
        Map<String, Long> threads = threadsByTenant();
        Set<String> backlogged = backloggedTenants();
        ToDoubleFunction<Delivery> load =
                delivery -> (double) threads.getOrDefault(delivery.tenant(), 0L) / shares.weightOf(delivery.tenant());
        List<Delivery> ready = ready().stream()
                .filter(wanted)
                .sorted(Comparator.comparingDouble(load)
                        .thenComparing(delivery -> backlogged.contains(delivery.tenant())
                                ? delivery.receivedAt().plus(HEAD_START)
                                : delivery.receivedAt()))
                .toList();
        if (ready.isEmpty()) {
            return List.of();
        }
        String first = ready.getFirst().tenant();
        Predicate<String> ridesAlong =
                tenant -> !threads.containsKey(tenant) && backlogged.contains(tenant) == backlogged.contains(first);
        return batchOf(
                ready.stream()
                        .filter(delivery -> delivery.tenant().equals(first) || ridesAlong.test(delivery.tenant())),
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

    /**
     * Once the window is crowded, the waiting upserts in it whose tenants have a backlog in the table already. If that is not
     * enough, also those whose tenants hold more than their share of half of it.
     */
    List<Delivery> excess(int window) {
        long surplus = held().filter(Delivery::isFromBroker).count() - (long) (CROWDED * window);
        if (surplus <= 0 || threadsByTenant().isEmpty()) {
            return List.of();
        }
        Set<String> over = backloggedTenants();
        if (deferrable(over).size() < surplus) {
            Map<String, Long> holdings = held().collect(Collectors.groupingBy(Delivery::tenant, Collectors.counting()));
            holdings.forEach((tenant, count) -> {
                if (2 * count > window * shares.of(tenant, holdings.keySet())) {
                    over.add(tenant);
                }
            });
        }
        return deferrable(over);
    }

    private List<Delivery> deferrable(Set<String> tenants) {
        return waiting.stream()
                .filter(delivery ->
                        delivery.lane() == lane && delivery.isFromBroker() && tenants.contains(delivery.tenant()))
                .filter(delivery -> delivery.fingerprinted() != null && !delivery.isDelete())
                .toList();
    }

    /** A worker leases letters of every tenant that has some. */
    private Set<String> backloggedTenants() {
        return held().filter(delivery -> !delivery.isFromBroker())
                .map(Delivery::tenant)
                .collect(Collectors.toCollection(HashSet::new));
    }

    private Stream<Delivery> held() {
        return Stream.concat(inHand.stream().flatMap(List::stream), waiting.stream())
                .filter(delivery -> delivery.lane() == lane && !delivery.isOver());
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
        FingerprintedWrite fingerprinted = delivery.fingerprinted();
        Content content = fingerprinted == null ? null : fingerprinted.write().content();
        return fingerprinted == null || (content != null && content.isFile());
    }
}
