package dev.lastro.testing.servers;

import java.io.IOException;
import java.net.ServerSocket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.random.RandomGenerator;

/**
 * Ports for servers that start slowly, or stop and start again. They lie between the launcher's ports and the ephemeral
 * range, so no outgoing connection takes one while its server is not listening.
 */
public final class Ports {

    private static final int LOWEST = 30_000;
    private static final int FIRST_EPHEMERAL = 32_768;
    private static final Set<Integer> GIVEN = ConcurrentHashMap.newKeySet();

    private Ports() {}

    /** One that nothing listens on, and that this JVM has not been given before. */
    public static int free() {
        return RandomGenerator.getDefault()
                .ints(FIRST_EPHEMERAL - LOWEST, LOWEST, FIRST_EPHEMERAL)
                .filter(port -> isFree(port) && GIVEN.add(port))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("No free port from " + LOWEST + " up"));
    }

    private static boolean isFree(int port) {
        try (ServerSocket socket = new ServerSocket(port)) {
            return socket.isBound();
        } catch (IOException taken) {
            return false;
        }
    }
}
