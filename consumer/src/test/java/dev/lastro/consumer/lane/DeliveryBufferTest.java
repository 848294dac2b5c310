package dev.lastro.consumer.lane;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.protocol.Lane;
import dev.lastro.protocol.Limits;
import dev.lastro.protocol.MessageCodec;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class DeliveryBufferTest {

    private final DeliveryBuffer buffer = new DeliveryBuffer();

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

        assertThat(buffer.takeDeletes(Lane.LIVE, 8, Duration.ZERO)).containsExactly(delete);
        buffer.finish(List.of(large));
        assertThat(take(Lane.LIVE)).isEmpty();
    }

    private List<Delivery> take(Lane lane) {
        return buffer.take(lane, 8, Duration.ZERO);
    }

    private Delivery add(Lane lane, String collection, String id, String text) {
        return add(lane, """
                {"schema": 1, "collection": "%s", "tenant": "t", "id": "%s", "text": "%s", "sent_at": 1}
                """.formatted(collection, id, text));
    }

    private Delivery add(Lane lane, String body) {
        Delivery delivery = Delivery.read(
                new MessageCodec(Limits.DEFAULT),
                body.getBytes(UTF_8),
                lane,
                new Origin.Table(1, null, false, null),
                Instant.now());
        buffer.add(delivery);
        return delivery;
    }
}
