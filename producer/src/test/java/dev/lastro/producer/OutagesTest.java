package dev.lastro.producer;

import static dev.lastro.producer.TestLanes.PATIENCE;
import static dev.lastro.producer.TestLanes.SETTINGS;
import static dev.lastro.producer.TestLanes.document;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.ConnectionFactory;
import dev.lastro.producer.BrokerUnavailableException.Reason;
import dev.lastro.protocol.Lane;
import dev.lastro.testing.servers.Broker;
import dev.lastro.testing.servers.Relay;
import dev.lastro.testing.servers.Servers;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OutagesTest {

    private static final String MEGABYTE = "x".repeat(1 << 20);

    private final Broker broker = Servers.shared().broker();
    private final TestLanes lanes = new TestLanes().declare();

    @Test
    void whileTheBrokerIsDownWritesAreRefusedAtOnceAndThenResumeByThemselves() {
        try (AmqpLastroProducer producer = lanes.producer()) {
            producer.upsert(document("before"));
            broker.stop();
            try {
                assertThatThrownBy(() -> producer.upsert(document("during")))
                        .isInstanceOf(BrokerUnavailableException.class);
                BrokerUnavailableException refusal = refusalOf(producer.upsertAsync(document("during")));

                assertThat(refusal.reason()).isEqualTo(Reason.DOWN);
                assertThat(refusal.mayStillArrive()).isFalse();
                assertThat(refusal)
                        .hasMessageContaining(
                                "Cannot connect to RabbitMQ at " + lanes.host().host());
            } finally {
                broker.start();
            }
            awaitConfirm(producer, document("after"));
        }
        assertThat(lanes.takeIds(Lane.LIVE)).containsOnly("before", "after");
    }

    @Test
    void aMemoryAlarmEndsEveryWriteOfMegabytesInFlightAndPublishingResumesAfterIt() {
        try (AmqpLastroProducer producer = lanes.producer();
                AmqpLastroProducer closing = lanes.producer()) {
            producer.upsert(large("before"));
            broker.ctl("set_vm_memory_high_watermark", "0");
            try {
                await().atMost(PATIENCE).until(() -> isRefused(closing));
                List<BrokerUnavailableException> refusals = flood(producer, 30);

                assertThat(refusals).allMatch(refusal -> refusal.reason() == Reason.BLOCKED);
                assertThat(refusals.getFirst()).hasMessageContainingAll("alarm", "memory", "may still arrive");
                assertThat(refusalOf(producer.upsertAsync(large("never"))).mayStillArrive())
                        .isFalse();
                assertThat(CompletableFuture.runAsync(closing::close)).succeedsWithin(PATIENCE);
            } finally {
                broker.ctl("set_vm_memory_high_watermark", "0.6");
            }
            awaitConfirm(producer, large("after"));
        }
        assertThat(lanes.takeIds(Lane.BULK)).contains("before", "after").doesNotContain("never");
    }

    @Test
    void aFrozenBrokerIsNoticedThoughTheSocketWriteIsStuck() throws IOException {
        try (Relay relay = new Relay(lanes.host());
                AmqpLastroProducer producer = through(relay, Duration.ofSeconds(2))) {
            awaitConfirm(producer, large("before"));
            relay.freeze();

            List<BrokerUnavailableException> refusals = flood(producer, 30);

            assertThat(refusals.getFirst()).hasMessageContainingAll("no confirm within 2000 ms", "may still arrive");
            assertThat(refusals.getLast().mayStillArrive()).isFalse();
            relay.thaw();
            awaitConfirm(producer, large("after"));
        }
        assertThat(lanes.takeIds(Lane.BULK)).contains("before", "after").doesNotContain("flood29");
    }

    @Test
    void aProducerThatHoldsAllItMayRefusesMoreAndLosesNoneOfWhatItTook() throws IOException {
        try (Relay relay = new Relay(lanes.host());
                AmqpLastroProducer producer = through(relay, PATIENCE)) {
            relay.freeze();
            List<CompletableFuture<Confirmation>> taken = IntStream.range(
                            0, SendBuffer.MAX_BYTES / MEGABYTE.length() - 1)
                    .mapToObj(i -> producer.upsertAsync(large("d" + i)))
                    .toList();

            assertThat(refusalOf(producer.upsertAsync(large("one too many"))).reason())
                    .isEqualTo(Reason.BUSY);
            relay.thaw();
            taken.forEach(CompletableFuture::join);
            assertThat(lanes.depth(Lane.BULK)).isEqualTo(taken.size());
        }
    }

    private AmqpLastroProducer through(Relay relay, Duration timeout) {
        ConnectionFactory factory = lanes.factory();
        factory.setHost(InetAddress.getLoopbackAddress().getHostAddress());
        factory.setPort(relay.port());
        return new AmqpLastroProducer(factory, SETTINGS.withTimeout(timeout));
    }

    /** Sends more than the sockets' buffers hold. */
    private static List<BrokerUnavailableException> flood(LastroProducer producer, int megabytes) {
        List<CompletableFuture<Confirmation>> writes = IntStream.range(0, megabytes)
                .mapToObj(i -> producer.upsertAsync(large("flood" + i)))
                .toList();
        return writes.stream().map(OutagesTest::refusalOf).toList();
    }

    private static boolean isRefused(LastroProducer producer) {
        return producer.publishAll(List.of(document("probe"))).getFirst() instanceof Refusal;
    }

    private static Document large(String id) {
        return Document.builder(id).text(MEGABYTE).build();
    }

    private static BrokerUnavailableException refusalOf(CompletableFuture<Confirmation> write) {
        assertThat(write)
                .failsWithin(PATIENCE)
                .withThrowableThat()
                .withCauseInstanceOf(BrokerUnavailableException.class);
        return (BrokerUnavailableException) write.exceptionNow();
    }

    private static void awaitConfirm(LastroProducer producer, Document document) {
        await().atMost(PATIENCE)
                .ignoreException(BrokerUnavailableException.class)
                .untilAsserted(() -> producer.upsert(document));
    }
}
