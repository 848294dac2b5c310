package dev.lastro.bench.chaos;

import dev.lastro.bench.rig.BrokerLogin;
import dev.lastro.client.model.DocumentStatus;
import dev.lastro.producer.AmqpLastroProducer;
import dev.lastro.producer.Confirmation;
import dev.lastro.producer.Document;
import dev.lastro.producer.ProducerSettings;
import dev.lastro.producer.PublishResult;
import dev.lastro.protocol.Lane;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** A tenant that sends bursts to both lanes, so that faults meet deferred writes. All that it had accepted must be indexed. */
final class NoisyTenant {

    static final String NAME = "noisy";

    /** More than a worker's prefetch of the lane. */
    private static final int BULK_BURST = 700;

    private static final int LIVE_BURST = 100;

    private final Set<String> accepted = ConcurrentHashMap.newKeySet();
    private final AtomicInteger ids = new AtomicInteger();

    void burst(ChaosStack stack) {
        BrokerLogin broker = BrokerLogin.of(stack.installation());
        try (AmqpLastroProducer producer = new AmqpLastroProducer(
                broker.factory(),
                broker.addresses(),
                ProducerSettings.DEFAULT.withCollection(ChaosStack.COLLECTION).withTenant(NAME))) {
            send(producer, BULK_BURST);
            IntStream.range(0, LIVE_BURST / Lane.MAX_LIVE_BATCH).forEach(batch -> send(producer, Lane.MAX_LIVE_BATCH));
        }
    }

    boolean wasAccepted() {
        return !accepted.isEmpty();
    }

    /** The accepted writes that are not indexed. */
    Set<String> lost(ChaosStack stack) {
        Set<String> lost = new TreeSet<>(accepted);
        stack.api()
                .client()
                .inTenant(NAME)
                .collection(ChaosStack.COLLECTION)
                .documents("", DocumentStatus.State.INDEXED)
                .withPageSize(1_000)
                .forEach(document -> lost.remove(document.id()));
        return lost;
    }

    private void send(AmqpLastroProducer producer, int count) {
        List<Document> documents = IntStream.range(0, count)
                .mapToObj(any -> "n" + ids.incrementAndGet())
                .map(id -> Document.builder(id).text("Noise " + id).build())
                .toList();
        List<PublishResult> results = producer.publishAll(documents);
        IntStream.range(0, count)
                .filter(place -> results.get(place) instanceof Confirmation)
                .forEach(place -> accepted.add(documents.get(place).id()));
    }
}
