package dev.lastro.bench.chaos;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastro.bench.chaos.model.Event.Ack;
import dev.lastro.bench.chaos.model.GeneratedText;
import dev.lastro.bench.chaos.model.PlannedWrite;
import dev.lastro.bench.chaos.model.Request;
import dev.lastro.bench.rig.BrokerLogin;
import dev.lastro.producer.AmqpLastroProducer;
import dev.lastro.producer.BrokerUnavailableException;
import dev.lastro.producer.Deletion;
import dev.lastro.producer.Document;
import dev.lastro.producer.InvalidDocumentException;
import dev.lastro.producer.ProducerSettings;
import dev.lastro.producer.PublishException;
import dev.lastro.producer.PublishResult;
import dev.lastro.producer.Publishable;
import dev.lastro.producer.QueueFullException;
import dev.lastro.producer.Refusal;
import java.util.List;
import java.util.Optional;

/** Sends a request's writes through the producer library, once. */
final class ProducerSender implements AutoCloseable {

    private final AmqpLastroProducer producer;

    ProducerSender(BrokerLogin broker) {
        producer = new AmqpLastroProducer(
                broker.factory(), broker.addresses(), ProducerSettings.DEFAULT.withCollection(ChaosStack.COLLECTION));
    }

    List<Acknowledgement> send(Request request) {
        List<Publishable> items =
                request.writes().stream().map(ProducerSender::itemOf).toList();
        return producer.publishAll(items).stream().map(ProducerSender::read).toList();
    }

    @Override
    public void close() {
        producer.close();
    }

    private static Publishable itemOf(PlannedWrite write) {
        String id = write.key().id();
        if (write.deletes()) {
            return new Deletion(id, null, write.key().tenant(), write.stated());
        }
        Document.Builder document =
                Document.builder(id).tenant(write.key().tenant()).metadata(write.metadata());
        Optional.ofNullable(write.stated()).ifPresent(document::version);
        Optional.ofNullable(write.groups()).ifPresent(document::groups);
        String text = GeneratedText.textOf(write);
        return (write.sentAsFile() ? document.file(text.getBytes(UTF_8)) : document.text(text)).build();
    }

    private static Acknowledgement read(PublishResult result) {
        if (!(result instanceof Refusal refusal)) {
            return new Acknowledgement(Ack.QUEUED, "confirmed");
        }
        PublishException cause = refusal.cause();
        Ack ack = switch (cause) {
            case BrokerUnavailableException down -> down.mayStillArrive() ? Ack.UNKNOWN : Ack.REFUSED;
            case QueueFullException full -> Ack.REFUSED;
            case InvalidDocumentException invalid -> Ack.WRONG;
        };
        return new Acknowledgement(ack, cause.code());
    }
}
