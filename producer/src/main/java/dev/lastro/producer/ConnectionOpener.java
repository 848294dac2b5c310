package dev.lastro.producer;

import com.rabbitmq.client.Address;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Opens connections with the caller's host, credentials and TLS, and with the producer's own bounds on waiting. */
final class ConnectionOpener {

    /** A short publish timeout must not stop a slow handshake from ever finishing. */
    private static final Duration MIN_TIMEOUT = Duration.ofSeconds(5);

    private static final Duration MAX_TIMEOUT = Duration.ofSeconds(30);

    /** Finds a broker that vanishes while the connection is idle or blocked. */
    private static final int HEARTBEAT_SECONDS = 10;

    private final ConnectionFactory template;
    private final List<Address> addresses;

    ConnectionOpener(ConnectionFactory factory, List<Address> addresses, Duration timeout) {
        if (addresses.isEmpty()) {
            throw new IllegalArgumentException("The producer needs at least one RabbitMQ address");
        }
        int timeoutMillis = (int) Math.clamp(timeout.toMillis(), MIN_TIMEOUT.toMillis(), MAX_TIMEOUT.toMillis());
        this.addresses = List.copyOf(addresses);
        template = factory.clone();
        // The client's own recovery restarts the confirm numbers without a word about the messages that had them.
        template.setAutomaticRecoveryEnabled(false);
        template.setConnectionTimeout(atMost(timeoutMillis, factory.getConnectionTimeout()));
        template.setHandshakeTimeout(timeoutMillis);
        template.setChannelRpcTimeout(timeoutMillis);
        template.setRequestedHeartbeat(atMost(HEARTBEAT_SECONDS, factory.getRequestedHeartbeat()));
        template.setThreadFactory(Thread.ofPlatform().daemon().factory());
    }

    Link open(String name) throws IOException, TimeoutException {
        AtomicReference<@Nullable Socket> socket = new AtomicReference<>();
        ConnectionFactory factory = template.clone();
        factory.setSocketConfigurator(template.getSocketConfigurator().andThen(socket::set));
        Connection connection = factory.newConnection(addresses, name);
        return new Link(connection, socket.get());
    }

    String destination() {
        return addresses.stream().map(Address::toString).collect(Collectors.joining(", "));
    }

    /** To the client, zero means no limit. */
    private static int atMost(int limit, int configured) {
        return configured == 0 ? limit : Math.min(limit, configured);
    }
}
