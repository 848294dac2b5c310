package dev.lastro.consumer.lane;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastro.consumer.gate.DatabaseGate;
import dev.lastro.index.fleet.LaneStates;
import dev.lastro.protocol.Lane;
import dev.lastro.protocol.Topology;
import dev.lastro.runtime.broker.QueueSettings;
import dev.lastro.runtime.limits.FairShare;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.springframework.amqp.core.Message;
import org.springframework.amqp.rabbit.connection.ConnectionFactory;
import org.springframework.amqp.rabbit.core.RabbitTemplate;
import org.springframework.stereotype.Component;

/**
 * Tells producers which of their tenants are over their share. The broker can only refuse every tenant or none, and it
 * refuses none while workers keep moving a flood to the table.
 */
@Component
public class BackpressureNotices {

    private static final Duration INTERVAL = Duration.ofMillis(500);
    private static final int MAX_WATCHED = 10_000;

    private record Sender(Lane lane, String tenant, String address) {}

    private final Set<Sender> watched = ConcurrentHashMap.newKeySet();
    private final RabbitTemplate rabbit;
    private final DatabaseGate database;
    private final LaneStates lanes;
    private final QueueSettings queues;
    private final Supplier<FairShare> shares;

    BackpressureNotices(
            ConnectionFactory broker,
            DatabaseGate database,
            LaneStates lanes,
            QueueSettings queues,
            Supplier<FairShare> shares) {
        this.rabbit = new RabbitTemplate(broker);
        // An alarm blocks a connection that publishes, and the consumers must go on.
        rabbit.setUsePublisherConnection(true);
        this.database = database;
        this.lanes = lanes;
        this.queues = queues;
        this.shares = shares;
    }

    /** Takes a delivery that had to be deferred. */
    void watch(Delivery delivery) {
        String address = delivery.origin() instanceof Origin.Broker broker ? broker.replyTo() : null;
        if (address != null && address.startsWith(Topology.BACKPRESSURE + ".") && watched.size() < MAX_WATCHED) {
            watched.add(new Sender(delivery.lane(), delivery.tenant(), address));
        }
    }

    public Duration send() {
        watched.stream().collect(Collectors.groupingBy(Sender::lane)).forEach(this::send);
        return INTERVAL;
    }

    private void send(Lane lane, List<Sender> senders) {
        Map<String, Long> backlogs = database.call(() -> lanes.read(lane)).deferred();
        long total = backlogs.values().stream().mapToLong(Long::longValue).sum();
        for (Sender sender : senders) {
            if (shares.get()
                    .isUsedUp(sender.tenant(), backlogs, total, queues.of(lane).maxLength())) {
                rabbit.send("", sender.address(), new Message(sender.tenant().getBytes(UTF_8)));
            } else {
                watched.remove(sender);
            }
        }
    }
}
