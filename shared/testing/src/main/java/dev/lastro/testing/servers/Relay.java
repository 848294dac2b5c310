package dev.lastro.testing.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A loopback port in front of the real broker, where a test can spoil the network. */
public final class Relay implements AutoCloseable {

    private final ServerSocket server;
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private boolean frozen;
    private @Nullable String trigger;
    private volatile boolean deaf;

    public Relay(VirtualHost broker) throws IOException {
        this(broker, new ServerSocket());
    }

    public Relay(VirtualHost broker, ServerSocket unbound) throws IOException {
        server = unbound;
        server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        background(() -> {
            while (true) {
                Socket client = server.accept();
                Socket upstream = new Socket(broker.host(), broker.port());
                sockets.addAll(List.of(client, upstream));
                background(() -> pump(client, upstream, () -> deaf));
                background(() -> pump(upstream, client, () -> false));
            }
        });
    }

    public int port() {
        return server.getLocalPort();
    }

    /** Holds back what either side says, which looks the same as a broker that hangs. */
    public synchronized void freeze() {
        frozen = true;
    }

    public synchronized boolean isFrozen() {
        return frozen;
    }

    /** Freezes when this text is about to pass. */
    public synchronized void freezeBefore(String text) {
        trigger = text;
    }

    public synchronized void thaw() {
        trigger = null;
        frozen = false;
        notifyAll();
    }

    /** Loses all that clients say from now on, acknowledgements included. */
    public void goDeaf() {
        deaf = true;
    }

    @Override
    public void close() throws IOException {
        thaw();
        server.close();
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    private void pump(Socket from, Socket to, BooleanSupplier losing) throws IOException, InterruptedException {
        try (from;
                to) {
            byte[] buffer = new byte[8192];
            for (int count; (count = from.getInputStream().read(buffer)) >= 0; ) {
                awaitPassage(buffer, count);
                to.getOutputStream().write(buffer, 0, losing.getAsBoolean() ? 0 : count);
            }
        }
    }

    private synchronized void awaitPassage(byte[] bytes, int count) throws InterruptedException {
        frozen |= trigger != null && new String(bytes, 0, count, UTF_8).contains(trigger);
        while (frozen) {
            wait();
        }
    }

    private static void background(SocketWork work) {
        Thread.ofPlatform().daemon().start(() -> {
            try {
                work.run();
            } catch (IOException | InterruptedException stopped) {
                // Closing its socket is how the work is ended.
            }
        });
    }

    private interface SocketWork {
        void run() throws IOException, InterruptedException;
    }
}
