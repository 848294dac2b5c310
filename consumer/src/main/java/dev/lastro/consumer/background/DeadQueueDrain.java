package dev.lastro.consumer.background;

import static java.util.Objects.requireNonNull;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.GetResponse;
import dev.lastro.consumer.failure.Failure;
import dev.lastro.consumer.failure.FailureException;
import dev.lastro.consumer.lane.Delivery;
import dev.lastro.consumer.lane.MessageParker;
import dev.lastro.consumer.lane.Origin;
import dev.lastro.index.letter.Letter;
import dev.lastro.protocol.Lane;
import dev.lastro.protocol.MessageCodec;
import dev.lastro.protocol.Topology;
import dev.lastro.runtime.broker.Queues;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import org.springframework.amqp.rabbit.connection.ChannelProxy;
import org.springframework.amqp.rabbit.core.RabbitTemplate;
import org.springframework.stereotype.Component;

/**
 * Moves what the lanes gave up on into the table of letters, to wait. It fetches one message at a time, so that it
 * holds nothing when the table fills or PostgreSQL goes.
 */
@Component
class DeadQueueDrain {

    private static final Duration WHEN_EMPTY = Duration.ofMillis(500);

    private static final Duration WHEN_OVER_SHARE = Duration.ofMillis(20);

    private final RabbitTemplate rabbit;
    private final Queues queues;

    private final MessageParker parker;
    private final MessageCodec codec;
    private final Clock clock;

    DeadQueueDrain(RabbitTemplate rabbit, Queues queues, MessageParker parker, MessageCodec codec, Clock clock) {
        this.rabbit = rabbit;
        this.queues = queues;

        this.parker = parker;
        this.codec = codec;
        this.clock = clock;
    }

    Duration drainOne() {
        return queues.isUp() && parker.hasAnyRoom() ? requireNonNull(rabbit.execute(this::move)) : WHEN_EMPTY;
    }

    /** Returns how long to wait before the next. */
    private Duration move(Channel channel) throws IOException {
        GetResponse message = channel.basicGet(Topology.DEAD_QUEUE, false);
        if (message == null) {
            return WHEN_EMPTY;
        }
        Channel target = channel instanceof ChannelProxy proxy ? requireNonNull(proxy.getTargetChannel()) : channel;
        long tag = message.getEnvelope().getDeliveryTag();
        Lane lane = header(message, "x-last-death-queue").equals(Lane.LIVE.queue()) ? Lane.LIVE : Lane.BULK;
        try {
            Delivery delivery = Delivery.read(
                    codec,
                    message.getBody(),
                    lane,
                    Origin.Broker.of(target, tag, header(message, Topology.TRACE_HEADER), null),
                    clock.instant());
            if (!parker.hasRoom(delivery)) {
                // It goes to the queue's tail, behind those of the tenants that have room.
                target.basicReject(tag, true);
                return WHEN_OVER_SHARE;
            }
            parker.file(delivery, disposition(header(message, "x-last-death-reason")));
            return Duration.ZERO;
        } catch (RuntimeException e) {
            target.basicReject(tag, true);
            if (e instanceof FailureException known && known.failure().isOutage()) {
                return WHEN_EMPTY;
            }
            throw e;
        }
    }

    private static Letter.Waiting disposition(String death) {
        String stage = Failure.Stage.QUEUE.label();
        return switch (death) {
            case "expired" -> Letter.Waiting.forRoom(stage, "expired", "It outlived its lane's TTL");
            case "delivery_limit" ->
                Letter.Waiting.afterCrash(stage, "delivery_limit", "Several workers took it and none settled it");
            default ->
                Letter.Waiting.forRoom(stage, "set_aside", "It was set aside while the table of letters was full");
        };
    }

    private static String header(GetResponse message, String name) {
        Map<String, Object> headers = message.getProps().getHeaders();
        return headers == null ? "" : String.valueOf(headers.get(name));
    }
}
