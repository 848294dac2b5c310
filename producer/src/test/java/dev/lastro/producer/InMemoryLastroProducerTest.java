package dev.lastro.producer;

import static dev.lastro.producer.TestLanes.SETTINGS;
import static dev.lastro.producer.TestLanes.document;
import static dev.lastro.producer.TestLanes.documents;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastro.producer.BrokerUnavailableException.Reason;
import dev.lastro.protocol.Lane;
import dev.lastro.protocol.Limits;
import dev.lastro.protocol.Version;
import dev.lastro.protocol.Write;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class InMemoryLastroProducerTest {

    private final InMemoryLastroProducer producer = new InMemoryLastroProducer(SETTINGS);

    @Test
    void writesWithoutAVersionRiseEvenWhenTheClockStandsStill() {
        var frozen = new InMemoryLastroProducer(SETTINGS, Clock.fixed(Instant.EPOCH, ZoneOffset.UTC));

        Confirmation upsert = frozen.upsert(document("a"));
        Confirmation deletion = frozen.delete(Deletion.of("a"));

        assertThat(deletion.version()).isGreaterThan(upsert.version());
        assertThat(frozen.writes())
                .extracting(Write::version)
                .containsExactly(Version.clock(upsert.version()), Version.clock(deletion.version()));
    }

    @Test
    void aLargeBatchGoesBulkButItsDeletesGoLive() {
        List<Publishable> items = new ArrayList<>(documents(Lane.MAX_LIVE_BATCH));
        items.add(Deletion.of("gone").tenant("globex").collection("help").version(3));

        List<PublishResult> results = producer.publishAll(items);

        assertThat(((Confirmation) results.getFirst()).lane()).isEqualTo(Lane.BULK);
        assertThat(results.getLast())
                .isEqualTo(new Confirmation(
                        "help",
                        "globex",
                        "gone",
                        3,
                        Lane.LIVE,
                        producer.writes().getLast().writeId()));
    }

    @Test
    void invalidDocumentsAreRefusedWithTheirCause() {
        List<PublishResult> results = producer.publishAll(List.of(
                Document.builder("no text").build(),
                Document.builder("").text("x").build(),
                Document.builder("a").text("x").version(-1).build(),
                Document.builder("a")
                        .text("x".repeat(Limits.DEFAULT.textBytes() + 1))
                        .build()));

        assertThat(results)
                .extracting(result -> ((Refusal) result).cause())
                .extracting(cause -> cause.code() + " "
                        + cause.getMessage().substring(0, cause.getMessage().indexOf(' ')))
                .containsExactly("invalid \"text\"", "invalid \"id\"", "invalid \"version\"", "too_large \"text\"");
        assertThat(producer.writes()).isEmpty();
    }

    @Test
    void thereIsNoTenantUnlessOneIsNamed() {
        assertThatThrownBy(() -> new InMemoryLastroProducer().upsert(document("a")))
                .isInstanceOf(InvalidDocumentException.class)
                .hasMessageContaining("lastro.producer.tenant");
    }

    @Test
    void itRefusesOnceOrUntilToldToAccept() {
        QueueFullException full = new QueueFullException(Lane.LIVE);
        producer.refuseNext(full);
        assertThatThrownBy(() -> producer.upsert(document("a"))).isSameAs(full);
        producer.upsert(document("b"));

        producer.refuseAll(new BrokerUnavailableException(Reason.DOWN, "Down", false));
        assertThat(producer.publishAll(documents(2))).hasOnlyElementsOfType(Refusal.class);
        producer.acceptAll();
        producer.upsert(document("c"));

        assertThat(producer.writes()).extracting(write -> write.key().id()).containsExactly("b", "c");
    }
}
