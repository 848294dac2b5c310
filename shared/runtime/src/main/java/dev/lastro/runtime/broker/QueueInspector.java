package dev.lastro.runtime.broker;

import static java.util.Objects.requireNonNull;

import com.rabbitmq.client.AMQP;
import dev.lastro.protocol.Lane;
import dev.lastro.protocol.Topology;
import java.util.List;
import java.util.Map;
import org.springframework.amqp.rabbit.core.RabbitTemplate;
import org.springframework.stereotype.Component;

/** Asks the broker now, where {@link Queues} tells what it last saw. Each call may throw an {@code AmqpException}. */
@Component
public class QueueInspector {

    public static final List<String> QUEUES = List.of(Lane.LIVE.queue(), Lane.BULK.queue(), Topology.DEAD_QUEUE);

    public record Load(long messages, int consumers) {}

    private final RabbitTemplate rabbit;
    private final QueueSettings settings;

    QueueInspector(RabbitTemplate rabbit, QueueSettings settings) {
        this.rabbit = rabbit;
        this.settings = settings;
    }

    public String version() {
        return requireNonNull(rabbit.execute(channel ->
                String.valueOf(channel.getConnection().getServerProperties().get("version"))));
    }

    public Load load(String queue) {
        AMQP.Queue.DeclareOk state = requireNonNull(rabbit.execute(channel -> channel.queueDeclarePassive(queue)));
        return new Load(state.getMessageCount(), state.getConsumerCount());
    }

    /** A sentence for each argument that is not as configured, by the argument's name. */
    public Map<String, String> differences(String queue) {
        // Comparing declares. A missing queue must fail here, or it would come back without its binding.
        load(queue);
        return QueueDeclaration.declare(
                        rabbit,
                        queue,
                        requireNonNull(settings.argumentsByQueue().get(queue)))
                .differences();
    }
}
