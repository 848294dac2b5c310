package dev.lastro.producer;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A connection that can be ended even while a write on it is stuck. */
final class Link {

    private static final System.Logger LOG = System.getLogger(Link.class.getName());
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(1);

    private final Connection connection;

    /** Null if the factory uses non-blocking I/O, whose writes time out by themselves. */
    private final @Nullable Socket socket;

    Link(Connection connection, @Nullable Socket socket) {
        this.connection = connection;
        this.socket = socket;
    }

    boolean isOpen() {
        return connection.isOpen();
    }

    Channel openChannel() throws IOException {
        return connection.openChannel().orElseThrow(() -> new IOException("no channel is free"));
    }

    void watchAlarms(Consumer<String> raised, Runnable cleared) {
        connection.addBlockedListener(raised::accept, cleared::run);
    }

    /** Says goodbye to a broker that listens, and does not wait long for one that does not. */
    void close() {
        try {
            abortAside().join(CLOSE_TIMEOUT);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        cut();
    }

    /** The client's own close needs the lock that a stuck write holds. Closing the socket fails that write. */
    void cut() {
        if (socket == null) {
            abortAside();
            return;
        }
        try {
            // Without this, closing a TLS socket waits for the stuck write too.
            socket.setSoLinger(true, 0);
            socket.close();
        } catch (IOException e) {
            LOG.log(System.Logger.Level.DEBUG, "The socket was already closed", e);
        }
    }

    private Thread abortAside() {
        return Thread.ofPlatform()
                .daemon()
                .name("lastro-producer-close")
                .start(() -> connection.abort((int) CLOSE_TIMEOUT.toMillis()));
    }
}
