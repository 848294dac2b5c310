package dev.lastro.producer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ShutdownSignalException;
import dev.lastro.protocol.InvalidWriteException;
import dev.lastro.protocol.Lane;
import dev.lastro.protocol.Topology;
import java.io.IOException;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A channel in confirm mode, which turns each of the broker's answers into the outcome of the message it is about. */
final class ConfirmChannel {

    private static final int PERSISTENT = 2;
    private static final boolean MANDATORY = true;
    private static final Pattern BROKER_SIZE_LIMIT = Pattern.compile("larger than (?:configured )?max size (\\d+)");

    private final Channel channel;
    private final Lane lane;
    private final Runnable onAnswer;
    private final NavigableMap<Long, Outgoing> unconfirmed = new ConcurrentSkipListMap<>();
    private volatile boolean exchangeHasExisted;

    /** The listeners all run on the connection's reading thread, in the order of the broker's frames. */
    ConfirmChannel(Channel channel, Lane lane, Runnable onAnswer, Backpressure backpressure) throws IOException {
        this.channel = channel;
        this.lane = lane;
        this.onAnswer = onAnswer;
        channel.confirmSelect();
        channel.basicConsume(
                Topology.BACKPRESSURE,
                /* autoAck= */ true,
                (tag, notice) -> backpressure.notice(new String(notice.getBody(), UTF_8)),
                tag -> {});
        channel.addReturnListener(
                returned -> unroutable(returned.getProperties().getCorrelationId()));
        channel.addConfirmListener(
                (number, multiple) -> settle(number, multiple, Outgoing::confirm),
                (number, multiple) -> settle(number, multiple, full -> full.refuse(new QueueFullException(lane))));
        channel.addShutdownListener(signal -> unconfirmed.values().forEach(message -> lose(message, signal)));
    }

    boolean isOpen() {
        return channel.isOpen();
    }

    void publish(Outgoing message) throws IOException {
        byte[] body = message.takeBody();
        if (body == null) {
            return;
        }
        long number = channel.getNextPublishSeqNo();
        unconfirmed.put(number, message);
        message.whenSettled(outcome -> unconfirmed.remove(number));
        AMQP.BasicProperties properties = new AMQP.BasicProperties.Builder()
                .contentType("application/json")
                .deliveryMode(PERSISTENT)
                // A return does not carry the confirm number, so the message does.
                .correlationId(Long.toString(number))
                .replyTo(message.sharingTenant() == null ? null : Topology.BACKPRESSURE)
                .headers(message.headers())
                .build();
        try {
            channel.basicPublish(Topology.EXCHANGE, lane.routingKey(), MANDATORY, properties, body);
        } catch (ShutdownSignalException e) {
            lose(message, e);
        }
    }

    /** The broker acks a message that reached no queue, just after returning it. This outcome comes first and stands. */
    private void unroutable(String number) {
        Outgoing message = unconfirmed.get(Long.valueOf(number));
        if (message != null) {
            message.refuse(Outage.noBinding(lane).refusal(false));
        }
    }

    private void settle(long number, boolean multiple, Consumer<Outgoing> outcome) {
        onAnswer.run();
        exchangeHasExisted = true;
        unconfirmed.subMap(multiple ? 0 : number, true, number, true).values().forEach(outcome);
    }

    private void lose(Outgoing message, ShutdownSignalException signal) {
        if (!(signal.getReason() instanceof AMQP.Channel.Close close)) {
            message.refuse(Outage.down("The connection to RabbitMQ was lost", signal));
            return;
        }
        Matcher limit = BROKER_SIZE_LIMIT.matcher(close.getReplyText());
        if (close.getReplyCode() == AMQP.NOT_FOUND) {
            message.refuse(Outage.NO_EXCHANGE.refusal(exchangeHasExisted));
        } else if (limit.find() && message.size() > Long.parseLong(limit.group(1))) {
            message.refuse(new InvalidDocumentException(new InvalidWriteException(
                    InvalidWriteException.TOO_LARGE,
                    "the message is " + message.size() + " bytes; RabbitMQ's max_message_size is " + limit.group(1))));
        } else {
            message.refuse(Outage.down("RabbitMQ closed the channel", signal));
        }
    }
}
