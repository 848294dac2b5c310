package dev.lastro.consumer.lane;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.rabbitmq.client.Channel;
import dev.lastro.protocol.Lane;
import dev.lastro.protocol.Topology;
import java.util.function.BiConsumer;
import org.springframework.amqp.core.AcknowledgeMode;
import org.springframework.amqp.core.Message;
import org.springframework.amqp.rabbit.connection.ChannelProxy;
import org.springframework.amqp.rabbit.connection.ConnectionFactory;
import org.springframework.amqp.rabbit.listener.DirectMessageListenerContainer;
import org.springframework.amqp.rabbit.listener.api.ChannelAwareMessageListener;

/**
 * A lane's consumers, from their start to their close. Prefetch cannot change on a running consumer, and cancelling one
 * returns its messages, so slow start is enforced behind them and they are replaced only for a reason.
 */
final class LaneListenerContainer extends DirectMessageListenerContainer {

    private static final long MONITOR_MILLIS = 1_000;

    private final PrefetchWindow window;

    LaneListenerContainer(
            ConnectionFactory broker, Lane lane, PrefetchWindow window, BiConsumer<byte[], Origin.Broker> listener) {
        super(broker);
        this.window = window;
        setBeanName("lastro-" + lane.routingKey());
        setQueueNames(lane.queue());
        setConsumersPerQueue(window.consumers());
        setPrefetchCount(window.prefetch());
        setAcknowledgeMode(AcknowledgeMode.MANUAL);
        setAutoDeclare(false);
        setMissingQueuesFatal(false);
        setMonitorInterval(MONITOR_MILLIS);
        setMessageListener((ChannelAwareMessageListener)
                (message, channel) -> listener.accept(message.getBody(), origin(message, requireNonNull(channel))));
        afterPropertiesSet();
    }

    PrefetchWindow window() {
        return window;
    }

    /** Whether every consumer is there, on an open channel. */
    boolean isWhole() {
        consumersLock.lock();
        try {
            return consumers.stream()
                            .filter(consumer -> consumer.getChannel().isOpen())
                            .count()
                    == window.consumers();
        } finally {
            consumersLock.unlock();
        }
    }

    /** The proxy would open a new channel in place of a closed one, and a delivery's tag means nothing on another. */
    private static Origin.Broker origin(Message message, Channel channel) {
        Channel target = channel instanceof ChannelProxy proxy ? proxy.getTargetChannel() : channel;
        return Origin.Broker.of(
                requireNonNullElse(target, channel),
                message.getMessageProperties().getDeliveryTag(),
                message.getMessageProperties().getHeaders().get(Topology.TRACE_HEADER),
                message.getMessageProperties().getReplyTo());
    }
}
