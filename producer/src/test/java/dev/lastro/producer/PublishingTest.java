package dev.lastro.producer;

import static dev.lastro.producer.TestLanes.PATIENCE;
import static dev.lastro.producer.TestLanes.document;
import static dev.lastro.producer.TestLanes.documents;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.rabbitmq.client.GetResponse;
import dev.lastro.protocol.Change;
import dev.lastro.protocol.Content;
import dev.lastro.protocol.DocumentKey;
import dev.lastro.protocol.Lane;
import dev.lastro.protocol.Metadata;
import dev.lastro.protocol.Version;
import dev.lastro.protocol.Write;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class PublishingTest {

    private static TestLanes lanes;

    private final AmqpLastroProducer producer = lanes.producer();

    @BeforeAll
    static void declareLanes() {
        lanes = new TestLanes().declare();
    }

    @AfterEach
    void closeAndEmpty() {
        producer.close();
        for (Lane lane : Lane.values()) {
            lanes.with(channel -> channel.queuePurge(lane.queue()));
        }
    }

    @Test
    void aConfirmedDocumentIsInItsLaneWithEveryField() {
        Instant deliverBy = Instant.parse("2040-01-01T00:00:00Z");
        Confirmation confirmation = producer.upsert(Document.builder("faq/devolução")
                .collection("help")
                .tenant("globex")
                .version(7)
                .text("Trinta dias.")
                .title("Devoluções")
                .url("https://example.com/returns")
                .metadata("year", 2024)
                .groups("support")
                .language("pt-BR")
                .source("faq")
                .deliverBy(deliverBy)
                .build());

        assertThat(confirmation)
                .hasNoNullFieldsOrProperties()
                .isEqualTo(new Confirmation("help", "globex", "faq/devolução", 7, Lane.LIVE, confirmation.writeId()));
        Write write = lanes.take(Lane.LIVE).getFirst();
        assertThat(write.key()).isEqualTo(new DocumentKey("help", "globex", "faq/devolução"));
        assertThat(write.version()).isEqualTo(Version.numbered(7));
        Content content = new Content(
                "Trinta dias.",
                "Devoluções",
                "https://example.com/returns",
                Metadata.parse("{\"year\":2024}"),
                List.of("support"),
                "pt-BR",
                "faq");
        assertThat(write.change()).isEqualTo(new Change.Upsert(content, deliverBy));
    }

    @Test
    void sendKeepsTheOrderOfCalls() {
        List<String> ids = IntStream.range(0, 200).mapToObj(i -> "d" + i).toList();

        ids.stream().map(id -> producer.send(deletion(id), Lane.LIVE)).toList().forEach(CompletableFuture::join);

        assertThat(lanes.takeIds(Lane.LIVE)).isEqualTo(ids);
    }

    @Test
    void messagesArePersistentAndCarryTheirHeaders() {
        producer.send(deletion("a"), Lane.BULK, Map.of("traceparent", "00-ab-cd-01"))
                .join();

        GetResponse message = lanes.takeMessages(Lane.BULK).getFirst();
        assertThat(message.getProps().getDeliveryMode()).isEqualTo(2);
        assertThat(message.getProps().getHeaders().get("traceparent")).hasToString("00-ab-cd-01");
    }

    @Test
    void headersThatCannotBeSentFailOnlyTheirOwnWrite() {
        CompletableFuture<Confirmation> bad = producer.send(deletion("a"), Lane.LIVE, Map.of("n".repeat(300), "v"));
        producer.send(deletion("b"), Lane.LIVE).join();

        assertThatThrownBy(bad::join).hasCauseInstanceOf(InvalidDocumentException.class);
        assertThat(lanes.takeIds(Lane.LIVE)).containsExactly("b");
    }

    @Test
    void aBatchHasAResultForEachItemInOrderAndABadOneFailsAlone() {
        Document bad = Document.builder("bad").text("x").groups().build();

        List<PublishResult> results = producer.publishAll(List.of(document("a"), bad, Deletion.of("c")));

        assertThat(results).hasExactlyElementsOfTypes(Confirmation.class, Refusal.class, Confirmation.class);
        assertThat(((Refusal) results.get(1)).item()).isSameAs(bad);
        assertThat(((Refusal) results.get(1)).cause()).hasMessageContaining("\"groups\" must not be empty");
        assertThat(lanes.takeIds(Lane.LIVE)).containsExactly("a", "c");
    }

    @Test
    void aBatchLargerThanTheProducersMemoryIsConfirmedAndALiveWriteOvertakesIt() {
        int count = SendBuffer.MAX_MESSAGES + 1;
        producer.upsert(document("connect"));

        CompletableFuture<List<PublishResult>> batch = producer.publishAllAsync(documents(count));
        Confirmation urgent = producer.upsert(document("d" + (count - 1)));

        assertThat(batch).isNotDone();
        assertThat(batch.join()).hasSize(count).hasOnlyElementsOfType(Confirmation.class);
        assertThat(urgent.version()).isGreaterThan(((Confirmation) batch.join().getLast()).version());
        assertThat(lanes.depth(Lane.BULK)).isEqualTo(count);
    }

    @Test
    void aCallbackThatBlocksHoldsUpNoOtherWrite() {
        CompletableFuture<Confirmation> nested =
                producer.upsertAsync(document("a")).thenApply(first -> producer.upsert(document("b")));

        assertThat(nested).succeedsWithin(PATIENCE.dividedBy(2));
    }

    @Test
    void closingFinishesTheWritesUnderWayAndRefusesLaterOnes() {
        List<CompletableFuture<Confirmation>> writes =
                documents(50).stream().map(producer::upsertAsync).toList();

        producer.close();

        assertThat(writes).allSatisfy(write -> assertThat(write).succeedsWithin(PATIENCE));
        assertThat(lanes.depth(Lane.LIVE)).isEqualTo(50);
        assertThatThrownBy(() -> producer.upsert(document("late"))).hasMessageContaining("closed");
    }

    private static Write deletion(String id) {
        return new Write(
                new DocumentKey("default", "acme", id), Version.numbered(1), new Change.Delete(), 1, null, null);
    }
}
