package dev.lastro.testing.servers;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.testcontainers.DockerClientFactory;

/**
 * The servers that the tests of one JVM share. Each starts when first asked for, and is removed when the JVM ends.
 * Tests keep apart by taking a database or a virtual host of their own.
 */
public final class Servers {
    private static final Servers SHARED = new Servers(host());

    private final Host host;
    private @Nullable Postgres postgres;
    private @Nullable Broker broker;

    private Servers(Host host) {
        this.host = host;
    }

    public static Servers shared() {
        return SHARED;
    }

    /** Servers whose data stays in this folder when the JVM ends. */
    public static Servers keptIn(Path folder) {
        return new Servers(new NativeProcesses(TemporaryHome.kept(folder)));
    }

    /** Servers of their own that are native processes, as those with a {@linkplain #replicaOf replica} have to be. */
    public static Servers nativeProcesses() {
        return new Servers(new NativeProcesses());
    }

    /** Benchmarks ask for the launcher's servers, since the containers are set up for speed of testing. */
    private static Host host() {
        boolean containers = !Boolean.getBoolean("lastro.native-servers")
                && DockerClientFactory.instance().isDockerAvailable();
        return containers ? new Containers() : new NativeProcesses();
    }

    public synchronized Postgres postgres() {
        if (postgres == null) {
            postgres = host.startPostgres();
        }
        return postgres;
    }

    /** Starts a streaming replica of this PostgreSQL. */
    public Replica replicaOf(TestDatabase database) {
        if (host instanceof NativeProcesses primary) {
            return primary.follower().startReplica(database);
        }
        throw new IllegalStateException("Only a native PostgreSQL can be given a replica");
    }

    public synchronized Broker broker() {
        if (broker == null) {
            broker = host.startBroker();
        }
        return broker;
    }
}
