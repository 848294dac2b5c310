package dev.lastro.runtime.broker;

import dev.lastro.protocol.Lane;
import dev.lastro.protocol.Topology;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.util.unit.DataSize;

/** The bounds under {@code lastro.queues}. A lane's length should be the wait you tolerate times its rate of service. */
@ConfigurationProperties("lastro.queues")
public record QueueSettings(LaneBounds live, LaneBounds bulk, DeadBounds dead) {

    /** Low, because passing it loses nothing: the message becomes a letter and is tried alone. */
    private static final int DELIVERY_LIMIT = 3;

    private static final int NO_DELIVERY_LIMIT = -1;

    public record LaneBounds(long maxLength, DataSize maxBytes, Duration ttl) {}

    public record DeadBounds(long maxLength, DataSize maxBytes) {}

    public QueueSettings {
        check("live", live.maxLength(), live.maxBytes().toBytes(), live.ttl().toMillis());
        check("bulk", bulk.maxLength(), bulk.maxBytes().toBytes(), bulk.ttl().toMillis());
        check("dead", dead.maxLength(), dead.maxBytes().toBytes());
    }

    public LaneBounds of(Lane lane) {
        return lane == Lane.LIVE ? live : bulk;
    }

    /** The dead-letter queue comes first, since the lanes name it. */
    Map<String, Map<String, Object>> argumentsByQueue() {
        Map<String, Map<String, Object>> queues = new LinkedHashMap<>();
        queues.put(Topology.DEAD_QUEUE, deadArguments());
        for (Lane lane : Lane.values()) {
            queues.put(lane.queue(), arguments(lane));
        }
        return queues;
    }

    private Map<String, Object> arguments(Lane lane) {
        Map<String, Object> arguments = bounded(of(lane).maxLength(), of(lane).maxBytes(), DELIVERY_LIMIT);
        arguments.put("x-message-ttl", of(lane).ttl().toMillis());
        arguments.put("x-dead-letter-exchange", "");
        arguments.put("x-dead-letter-routing-key", Topology.DEAD_QUEUE);
        arguments.put("x-dead-letter-strategy", "at-least-once");
        return arguments;
    }

    /** With a delivery limit, the last queue would destroy a message that was looked at too often. */
    private Map<String, Object> deadArguments() {
        return bounded(dead.maxLength(), dead.maxBytes(), NO_DELIVERY_LIMIT);
    }

    private static Map<String, Object> bounded(long maxLength, DataSize maxBytes, int deliveryLimit) {
        Map<String, Object> arguments = new HashMap<>();
        arguments.put("x-queue-type", "quorum");
        arguments.put("x-max-length", maxLength);
        arguments.put("x-max-length-bytes", maxBytes.toBytes());
        // The default drops the oldest message, which its publisher was told is safe.
        arguments.put("x-overflow", "reject-publish");
        arguments.put("x-delivery-limit", deliveryLimit);
        return arguments;
    }

    private static void check(String queue, long... bounds) {
        if (Arrays.stream(bounds).anyMatch(bound -> bound < 1)) {
            throw new IllegalArgumentException("Every bound under lastro.queues." + queue + " must be positive");
        }
    }
}
