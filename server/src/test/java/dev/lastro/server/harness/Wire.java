package dev.lastro.server.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.MessageProperties;
import dev.lastro.protocol.Topology;
import dev.lastro.testing.servers.VirtualHost;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** Straight to a stack's broker, as a producer in another language or an operator would go. */
public final class Wire {

    public interface Errand<T> {
        T run(Channel channel) throws Exception;
    }

    private Wire() {}

    /** Whatever the errand leaves unacknowledged goes back to its queue. */
    public static ConnectionFactory factory(Stack stack) {
        VirtualHost broker = stack.virtualHost();
        ConnectionFactory factory = new ConnectionFactory();
        factory.setHost(broker.host());
        factory.setPort(broker.port());
        factory.setVirtualHost(broker.name());
        factory.setUsername(broker.username());
        factory.setPassword(broker.password());
        return factory;
    }

    public static <T> T on(Stack stack, Errand<T> errand) {
        try (Connection connection = factory(stack).newConnection()) {
            return errand.run(connection.createChannel());
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    public static void publish(Stack stack, String lane, String... bodies) {
        send(stack, Topology.EXCHANGE, lane, bodies);
    }

    /** As the broker does with a message that a lane gave up on. */
    public static void publishDead(Stack stack, String body) {
        send(stack, "", Topology.DEAD_QUEUE, body);
    }

    private static void send(Stack stack, String exchange, String routingKey, String... bodies) {
        on(stack, channel -> {
            channel.confirmSelect();
            for (String body : bodies) {
                channel.basicPublish(exchange, routingKey, MessageProperties.PERSISTENT_BASIC, body.getBytes(UTF_8));
            }
            channel.waitForConfirmsOrDie(Duration.ofMinutes(1).toMillis());
            return null;
        });
    }

    public static String upsert(String collection, String tenant, String id, String text) {
        return message(collection, tenant, id, Map.of("text", text, "sent_at", System.currentTimeMillis() * 1_000));
    }

    public static String message(String collection, String tenant, String id, Map<String, Object> fields) {
        Map<String, Object> all = new HashMap<>(fields);
        all.putAll(Map.of("schema", 1, "collection", collection, "tenant", tenant, "id", id));
        return Client.JSON.writeValueAsString(all);
    }

    public static long consumers(Stack stack, String queue) {
        return on(stack, channel -> channel.consumerCount(queue));
    }
}
