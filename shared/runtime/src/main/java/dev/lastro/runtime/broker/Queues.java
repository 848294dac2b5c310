package dev.lastro.runtime.broker;

import static java.util.Objects.requireNonNull;

import com.rabbitmq.client.BuiltinExchangeType;
import dev.lastro.protocol.Lane;
import dev.lastro.protocol.Topology;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.amqp.AmqpException;
import org.springframework.amqp.rabbit.core.RabbitTemplate;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.stereotype.Component;

/** Declares the queues whenever the broker appears, and keeps watch on their depths. */
@Component
public class Queues {

    public static final String NAME = "rabbitmq";

    private static final Logger log = LoggerFactory.getLogger(Queues.class);
    private static final Duration INTERVAL = Duration.ofMillis(500);
    private static final Duration TRUSTED_FOR = Duration.ofSeconds(5);
    private static final Duration COMPARE_AGAIN_AFTER = Duration.ofSeconds(10);

    /**
     * A lane as the broker reported it.
     *
     * @param depth messages that no worker has taken
     * @param maxLength the queue's own bound, which may not be the configured one
     * @param deadDepth messages of either lane that are in the dead-letter queue
     */
    public record Reading(Instant at, long depth, int consumers, long maxLength, long deadDepth) {}

    private final RabbitTemplate rabbit;
    private final QueueInspector inspector;
    private final QueueSettings settings;
    private final Clock clock;
    private final Map<Lane, Reading> readings = new ConcurrentHashMap<>();
    private final Map<String, QueueDeclaration> declarations = new ConcurrentHashMap<>();
    private volatile boolean declared;
    private boolean outageLogged;
    private Instant comparedAt = Instant.MIN;

    Queues(RabbitTemplate rabbit, QueueInspector inspector, QueueSettings settings, Clock clock) {
        this.rabbit = rabbit;
        this.inspector = inspector;
        this.settings = settings;
        this.clock = clock;
    }

    public boolean isUp() {
        return Arrays.stream(Lane.values()).allMatch(lane -> reading(lane).isPresent());
    }

    /** Empty while the broker is down. */
    public Optional<Reading> reading(Lane lane) {
        Instant oldest = clock.instant().minus(TRUSTED_FOR);
        return Optional.ofNullable(readings.get(lane))
                .filter(reading -> reading.at().isAfter(oldest));
    }

    /** How the existing queues differ from the settings. */
    public List<String> differences() {
        return declarations.values().stream()
                .flatMap(queue -> queue.differences().values().stream())
                .sorted()
                .toList();
    }

    /** Any failure leads to declaring again, which is also how a queue that was deleted to be resized comes back. */
    public Duration check() {
        try {
            if (!declared || wasReplaced()) {
                declare();
            }
            for (Lane lane : Lane.values()) {
                readings.put(lane, read(lane));
            }
            if (outageLogged) {
                log.info("RabbitMQ is available");
                outageLogged = false;
            }
        } catch (AmqpException e) {
            declared = false;
            readings.clear();
            if (!outageLogged) {
                log.warn(
                        "RabbitMQ is unavailable: {}",
                        NestedExceptionUtils.getMostSpecificCause(e).toString());
                outageLogged = true;
            }
        }
        return INTERVAL;
    }

    /** Another process may declare a deleted queue again before this one has missed it. */
    private boolean wasReplaced() {
        if (differences().isEmpty() || clock.instant().isBefore(comparedAt.plus(COMPARE_AGAIN_AFTER))) {
            return false;
        }
        comparedAt = clock.instant();
        return settings.argumentsByQueue().entrySet().stream()
                .anyMatch(queue -> !QueueDeclaration.declare(rabbit, queue.getKey(), queue.getValue())
                        .equals(declarations.get(queue.getKey())));
    }

    private Reading read(Lane lane) {
        Instant before = clock.instant();
        QueueInspector.Load queue = inspector.load(lane.queue());
        QueueInspector.Load dead = inspector.load(Topology.DEAD_QUEUE);
        long maxLength = requireNonNull(declarations.get(lane.queue())).maxLength();
        return new Reading(before, queue.messages(), queue.consumers(), maxLength, dead.messages());
    }

    private void declare() {
        declared = false;
        settings.argumentsByQueue().forEach(this::declare);
        rabbit.execute(channel -> channel.exchangeDeclare(Topology.EXCHANGE, BuiltinExchangeType.DIRECT, true));
        rabbit.execute(channel -> channel.exchangeDeclare(Topology.OUTCOMES, BuiltinExchangeType.TOPIC, true));
        for (Lane lane : Lane.values()) {
            rabbit.execute(channel -> channel.queueBind(lane.queue(), Topology.EXCHANGE, lane.routingKey()));
        }
        declared = true;
        comparedAt = clock.instant();
    }

    private void declare(String queue, Map<String, Object> arguments) {
        QueueDeclaration declaration = QueueDeclaration.declare(rabbit, queue, arguments);
        declaration
                .differences()
                .values()
                .forEach(difference ->
                        log.warn("{}. It is used as it is; docs/operations.md tells how to resize it", difference));
        declarations.put(queue, declaration);
    }
}
