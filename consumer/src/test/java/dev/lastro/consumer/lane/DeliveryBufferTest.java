package dev.lastro.consumer.lane;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Channel;
import dev.lastro.protocol.Lane;
import dev.lastro.protocol.Limits;
import dev.lastro.protocol.MessageCodec;
import dev.lastro.runtime.limits.FairShare;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DeliveryBufferTest {

    private final DeliveryBuffer buffer = new DeliveryBuffer(() -> new FairShare(Map.of("heavy", 3)));

    @Test
    void aBatchHoldsDistinctDocumentsOfOneCollection() {
        Delivery a = add(Lane.LIVE, "one", "a", "first");
        Delivery again = add(Lane.LIVE, "one", "a", "second");
        Delivery elsewhere = add(Lane.LIVE, "two", "b", "text");
        Delivery c = add(Lane.LIVE, "one", "c", "text");

        List<Delivery> first = take(Lane.LIVE);
        assertThat(first).containsExactly(a, c);
        assertThat(take(Lane.LIVE)).containsExactly(elsewhere);
        assertThat(take(Lane.LIVE)).isEmpty();

        first.forEach(Delivery::acknowledge);
        buffer.finish(first);
        assertThat(take(Lane.LIVE)).containsExactly(again);
    }

    @Test
    void aDocumentIsInOneThreadsHandsAcrossLanes() {
        Delivery bulk = add(Lane.BULK, "one", "a", "first");
        add(Lane.LIVE, "one", "a", "second");

        assertThat(take(Lane.BULK)).containsExactly(bulk);
        assertThat(take(Lane.LIVE)).isEmpty();
    }

    @Test
    void whatIsNotSettledReturnsToTheFrontInItsOrder() {
        Delivery a = add(Lane.LIVE, "one", "a", "text");
        Delivery b = add(Lane.LIVE, "one", "b", "text");
        Delivery c = add(Lane.LIVE, "one", "c", "text");
        List<Delivery> batch = take(Lane.LIVE);
        Delivery d = add(Lane.LIVE, "one", "d", "text");

        b.acknowledge();
        buffer.finish(batch);

        assertThat(take(Lane.LIVE)).containsExactly(a, c, d);
    }

    @Test
    void aLargeOrAnInvalidMessageGoesAlone() {
        Delivery large = add(Lane.BULK, "one", "a", "x".repeat(300_000));
        Delivery invalid = add(Lane.BULK, "not JSON");
        Delivery small = add(Lane.BULK, "one", "b", "text");

        assertThat(List.of(take(Lane.BULK), take(Lane.BULK), take(Lane.BULK)))
                .containsExactly(List.of(large), List.of(invalid), List.of(small));
    }

    @Test
    void evictionSparesWhatIsInHandAndTheOtherLane() {
        Delivery inHand = add(Lane.LIVE, "one", "a", "text");
        take(Lane.LIVE);
        add(Lane.LIVE, "one", "b", "text");
        Delivery bulk = add(Lane.BULK, "one", "c", "text");

        buffer.evict(Lane.LIVE);

        assertThat(buffer.held(Lane.LIVE)).containsExactly(inHand);
        assertThat(buffer.held(Lane.BULK)).containsExactly(bulk);
    }

    @Test
    void aDeleteWaitsForNobodyAndWhatFollowsItWaitsForIt() {
        Delivery large = add(Lane.BULK, "one", "a", "large");
        take(Lane.BULK);
        Delivery delete = add(Lane.LIVE, """
                {"schema": 1, "collection": "one", "tenant": "t", "id": "a", "delete": true, "sent_at": 2}
                """);
        large.acknowledge();
        add(Lane.LIVE, "one", "a", "again");

        assertThat(buffer.take(Lane.LIVE, Duration.ZERO, policy -> policy.deletes(8)))
                .containsExactly(delete);
        buffer.finish(List.of(large));
        assertThat(take(Lane.LIVE)).isEmpty();
    }

    @Test
    void threadsGoToTenantsByTheirWeightsWhoeverCameFirst() {
        addFromBroker("first", 20);
        addFromBroker("heavy", 20);
        addFromBroker("last", 20);

        assertThat(Stream.generate(() -> take(Lane.BULK, 1).getFirst().tenant())
                        .limit(10)
                        .collect(Collectors.groupingBy(tenant -> tenant, Collectors.counting())))
                .isEqualTo(Map.of("first", 2L, "heavy", 6L, "last", 2L));
    }

    @Test
    void onlyATenantWithNoThreadIsANewcomer() {
        addFromBroker("noisy", 20);
        take(Lane.BULK);
        List<Delivery> quiet = addFromBroker("quiet", 2);

        assertThat(buffer.take(Lane.BULK, Duration.ZERO, policy -> policy.forNewcomers(8)))
                .isEqualTo(quiet);
        assertThat(buffer.take(Lane.BULK, Duration.ZERO, policy -> policy.forNewcomers(8)))
                .isEmpty();
    }

    @Test
    void onlyACrowdedWindowHasAnExcessAndItIsTheNoisyTenants() {
        List<Delivery> noisy = addFromBroker("noisy", 30);
        take(Lane.BULK);
        addFromBroker("quiet", 2);

        assertThat(buffer.take(Lane.BULK, Duration.ZERO, policy -> policy.excess(64)))
                .isEmpty();
        assertThat(buffer.take(Lane.BULK, Duration.ZERO, policy -> policy.excess(32)))
                .isEqualTo(noisy.subList(8, 30));
    }

    @Test
    void aTenantWithNoBacklogInTheTableGoesFirstAndIsDeferredLast() {
        add(Lane.BULK, "one", "letter", "text");
        List<Delivery> backlogged = addFromBroker("t", 10);
        List<Delivery> quiet = addFromBroker("quiet", 20);

        assertThat(take(Lane.BULK, 1)).containsExactly(quiet.getFirst());
        assertThat(buffer.take(Lane.BULK, Duration.ZERO, policy -> policy.excess(32)))
                .isEqualTo(backlogged);
    }

    @Test
    void aDocumentsHighestWriteGoesFirstAndThenThoseThatItPassed() {
        Delivery first = addVersion(1);
        Delivery highest = addVersion(2);

        List<Delivery> batch = take(Lane.LIVE);
        assertThat(batch).containsExactly(highest);
        highest.acknowledge();
        addVersion(3);
        buffer.finish(batch);

        assertThat(take(Lane.LIVE)).containsExactly(first);
    }

    private List<Delivery> take(Lane lane) {
        return take(lane, 8);
    }

    private List<Delivery> take(Lane lane, int most) {
        return buffer.take(lane, Duration.ZERO, policy -> policy.next(most, any -> true));
    }

    private List<Delivery> addFromBroker(String tenant, int count) {
        Origin broker = Origin.Broker.of(openChannel(), 1, null, null);
        return IntStream.range(0, count)
                .mapToObj(id -> add(Lane.BULK, broker, """
                {"schema": 1, "collection": "one", "tenant": "%s", "id": "%d", "text": "text", "sent_at": 1}
                """.formatted(tenant, id)))
                .toList();
    }

    private static Channel openChannel() {
        return (Channel) Proxy.newProxyInstance(
                Channel.class.getClassLoader(), new Class<?>[] {Channel.class}, (self, method, arguments) -> true);
    }

    private Delivery addVersion(int version) {
        return add(Lane.LIVE, """
                {"schema": 1, "collection": "one", "tenant": "t", "id": "a", "text": "text %1$d", "version": %1$d, "sent_at": %1$d}
                """.formatted(version));
    }

    private Delivery add(Lane lane, String collection, String id, String text) {
        return add(lane, """
                {"schema": 1, "collection": "%s", "tenant": "t", "id": "%s", "text": "%s", "sent_at": 1}
                """.formatted(collection, id, text));
    }

    private Delivery add(Lane lane, String body) {
        return add(lane, new Origin.Table(1, null, false, null), body);
    }

    private Delivery add(Lane lane, Origin origin, String body) {
        Delivery delivery =
                Delivery.read(new MessageCodec(Limits.DEFAULT), body.getBytes(UTF_8), lane, origin, Instant.now());
        buffer.addAll(List.of(delivery));
        return delivery;
    }
}
