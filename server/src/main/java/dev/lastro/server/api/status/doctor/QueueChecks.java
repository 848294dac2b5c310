package dev.lastro.server.api.status.doctor;

import dev.lastro.client.model.Finding;
import dev.lastro.protocol.Topology;
import dev.lastro.runtime.broker.QueueInspector;
import java.lang.module.ModuleDescriptor.Version;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.amqp.AmqpException;
import org.springframework.stereotype.Component;

/** What AMQP itself tells of the broker: its version, and the queues' arguments. */
@Component
class QueueChecks {

    private static final String IF_SILENT = "Check that RabbitMQ runs, has no alarm, and can be reached from the API.";

    private static final String RABBITMQ = "rabbitmq";
    private static final String QUEUES = "queues";
    private static final String REPLACE = "as \"Resizing a queue\" in docs/operations.md tells.";

    /** Before it, a queue's delivery limit cannot be turned off with -1. */
    private static final Version OLDEST_RABBITMQ = Version.parse("4");

    private static final Version MENDED_4_2 = Version.parse("4.2.7");
    private static final Version MENDED_4_3 = Version.parse("4.3.3");

    /** Past these a write is refused, or goes to the dead-letter queue. That queue has nowhere to send one. */
    private static final Set<String> LANE_BOUNDS =
            Set.of("x-max-length", "x-max-length-bytes", "x-message-ttl", "x-delivery-limit");

    private static final Set<String> DEAD_BOUNDS = Set.of("x-max-length", "x-max-length-bytes");

    private final QueueInspector broker;

    QueueChecks(QueueInspector broker) {
        this.broker = broker;
    }

    List<Check> all() {
        return List.of(
                new Check(RABBITMQ, IF_SILENT, () -> List.of(server())),
                new Check(
                        QUEUES,
                        IF_SILENT,
                        () -> QueueInspector.QUEUES.stream()
                                .map(this::arguments)
                                .toList()));
    }

    private Finding server() {
        try {
            return judge(broker.version());
        } catch (AmqpException e) {
            return Finding.failed(
                    RABBITMQ,
                    "The API cannot use RabbitMQ: " + Check.reason(e) + ".",
                    "Start RabbitMQ, or correct spring.rabbitmq.host, .port, .virtual-host, .username and .password.");
        }
    }

    static Finding judge(String version) {
        Version running = Version.parse(version);
        if (running.compareTo(OLDEST_RABBITMQ) < 0) {
            return Finding.failed(
                    RABBITMQ, "RabbitMQ " + version + " is too old.", "Upgrade to " + OLDEST_RABBITMQ + " or newer.");
        }
        Version mended = running.compareTo(Version.parse("4.3")) < 0 ? MENDED_4_2 : MENDED_4_3;
        return running.compareTo(mended) < 0
                ? Finding.warning(
                        RABBITMQ,
                        "RabbitMQ " + version
                                + " answers. In a cluster, it has faults in moving messages to the dead-letter queue.",
                        "Upgrade to " + mended + " or newer before you run a cluster.")
                : Finding.ok(RABBITMQ, "RabbitMQ " + version + " answers.");
    }

    private Finding arguments(String queue) {
        Map<String, String> differences = broker.differences(queue);
        if (differences.isEmpty()) {
            return Finding.ok(QUEUES, "Queue " + queue + " has the arguments that the settings ask for.");
        }
        String detail = String.join(". ", differences.values()) + ".";
        Set<String> bounds = queue.equals(Topology.DEAD_QUEUE) ? DEAD_BOUNDS : LANE_BOUNDS;
        return bounds.containsAll(differences.keySet())
                ? Finding.warning(QUEUES, detail, "Set lastro.queues to match, or replace the queue " + REPLACE)
                : Finding.failed(QUEUES, detail + " It can lose accepted writes.", "Replace the queue " + REPLACE);
    }
}
