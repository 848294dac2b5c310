package dev.lastro.producer;

import dev.lastro.protocol.Lane;
import dev.lastro.protocol.MessageCodec;
import dev.lastro.protocol.Write;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** What the outbox needs of a producer: to draft a write now, and to send that same write later. */
record WriteTransport(Drafter drafter, Supplier<Map<String, String>> ambientHeaders, Sender sender) {

    interface Sender {
        CompletableFuture<Confirmation> send(Write write, Lane lane, Map<String, String> headers);
    }

    static WriteTransport of(LastroProducer producer) {
        return switch (producer) {
            case AmqpLastroProducer amqp ->
                new WriteTransport(amqp.drafter(), amqp::ambientHeaders, amqp::sendWithinShare);
            case InMemoryLastroProducer fake ->
                new WriteTransport(fake.drafter(), Map::of, (write, lane, headers) -> fake.keep(write, lane));
            default ->
                throw new IllegalArgumentException(
                        "The outbox needs an AmqpLastroProducer or an InMemoryLastroProducer, not "
                                + producer.getClass().getName());
        };
    }

    MessageCodec codec() {
        return new MessageCodec(drafter.settings().limits());
    }
}
