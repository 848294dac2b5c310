import com.rabbitmq.client.ConnectionFactory;
import dev.lastro.producer.AmqpLastroProducer;
import dev.lastro.producer.BrokerUnavailableException;
import dev.lastro.producer.Confirmation;
import dev.lastro.producer.Deletion;
import dev.lastro.producer.Document;
import dev.lastro.producer.InMemoryLastroProducer;
import dev.lastro.producer.InvalidDocumentException;
import dev.lastro.producer.LastroProducer;
import dev.lastro.producer.ProducerSettings;
import dev.lastro.producer.PublishException;
import dev.lastro.producer.QueueFullException;
import dev.lastro.producer.Refusal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Publishes as docs/publishing.md of 0.1.0 tells. Its arguments are an AMQP address and a tenant. */
public class Publisher {

    public static void main(String[] args) throws Exception {
        ConnectionFactory broker = new ConnectionFactory();
        broker.setUri(args[0]);
        try (AmqpLastroProducer producer = new AmqpLastroProducer(broker, ProducerSettings.DEFAULT.withTenant(args[1]))) {
            publish(producer, args[1]);
        } catch (QueueFullException e) {
            System.out.println(e.code() + " " + e.lane());
        } catch (BrokerUnavailableException e) {
            System.out.println(e.code() + " " + e.reason() + " " + e.mayStillArrive());
        }
    }

    static void publish(LastroProducer producer, String tenant) {
        Confirmation confirmed = producer.upsert(Document.builder("faq/returns")
                .collection("default")
                .tenant(tenant)
                .version(7)
                .title("Returns")
                .url("https://example.org/returns")
                .metadata(Map.of("year", 2024))
                .groups(List.of("staff"))
                .language("en")
                .source("wiki")
                .deliverBy(Instant.now().plusSeconds(3_600))
                .text("Helmets can be returned within thirty days.")
                .build());
        System.out.println("confirmed " + confirmed.id() + " " + confirmed.version());

        producer.upsertAsync(Document.builder("numbered").version(1).text("Walrus").build()).join();
        producer.delete(Deletion.of("numbered").collection("default").tenant(tenant).version(2));
        producer.upsert(Document.builder("clocked").text("Penguin").bulk().build());
        producer.deleteAsync(Deletion.of("clocked")).join();

        byte[] page = "<html><body><p>Saddles ship in two days.</p></body></html>".getBytes(StandardCharsets.UTF_8);
        List<Document> batch = List.of(
                Document.builder("page.html").file(page).build(),
                Document.builder("bad").text("Seal").groups(List.of()).build());
        for (var result : producer.publishAll(batch)) {
            System.out.println(result instanceof Refusal ? "refused" : "accepted");
        }
        try {
            producer.upsert(batch.get(1));
        } catch (InvalidDocumentException e) {
            System.out.println(e.code());
        }
    }

    static int inATest(InMemoryLastroProducer fake, PublishException refusal) {
        fake.refuseNext(refusal);
        fake.refuseAll(refusal);
        fake.acceptAll();
        return fake.writes().size();
    }
}
