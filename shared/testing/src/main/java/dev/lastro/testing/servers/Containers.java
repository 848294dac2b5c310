package dev.lastro.testing.servers;

import com.github.dockerjava.api.DockerClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.testcontainers.containers.Container.ExecResult;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.postgresql.PostgreSQLContainer;
import org.testcontainers.rabbitmq.RabbitMQContainer;
import org.testcontainers.utility.DockerImageName;
import org.testcontainers.utility.MountableFile;

/** Runs the servers in Docker. Testcontainers removes them when the JVM ends. */
final class Containers implements Host {
    private static final DockerImageName POSTGRES_IMAGE =
            DockerImageName.parse("pgvector/pgvector:0.8.6-pg18").asCompatibleSubstituteFor("postgres");
    private static final DockerImageName BROKER_IMAGE = DockerImageName.parse("rabbitmq:4.2.8-management");
    private static final int AMQP_PORT = 5672;
    private static final int MANAGEMENT_PORT = 15672;
    private static final int READABLE_BY_ALL = 0b110_100_100;
    private static final Duration START_TIMEOUT = Duration.ofMinutes(3);

    private final String password = UUID.randomUUID().toString();

    @Override
    public Postgres startPostgres() {
        PostgreSQLContainer container = new PostgreSQLContainer(POSTGRES_IMAGE)
                .withPassword(password)
                .withEnv("POSTGRES_INITDB_ARGS", "--encoding=UTF8 --locale=C --lc-ctype=C.UTF-8")
                .withCommand("postgres", "-c", "fsync=off", "-c", "max_connections=200");
        start(container, PostgreSQLContainer.POSTGRESQL_PORT);
        TestDatabase first = new TestDatabase(
                container.getJdbcUrl(), container.getUsername(), container.getPassword(), container.getDatabaseName());
        return new Postgres(first, power(container, "pg_isready --host 127.0.0.1"));
    }

    @Override
    public Broker startBroker() {
        RabbitMQContainer container = new RabbitMQContainer(BROKER_IMAGE)
                .withAdminUser("lastro")
                .withAdminPassword(password)
                .withCopyFileToContainer(
                        MountableFile.forHostPath(Project.file("infra/local/advanced.config"), READABLE_BY_ALL),
                        "/etc/rabbitmq/advanced.config");
        start(container, AMQP_PORT, MANAGEMENT_PORT);
        VirtualHost first = new VirtualHost(
                container.getHost(), container.getAmqpPort(), "/", container.getAdminUsername(), password);
        return new Broker(
                first,
                container.getHttpUrl(),
                power(container, "rabbitmq-diagnostics check_port_listener " + AMQP_PORT),
                arguments -> rabbitmqctl(container, arguments));
    }

    /** Fixes the host's ports, because Docker picks new ones at every start otherwise. */
    private static void start(GenericContainer<?> container, Integer... ports) {
        container.setExposedPorts(List.of(ports));
        container.setPortBindings(
                Stream.of(ports).map(port -> Ports.free() + ":" + port).toList());
        container.withStartupTimeout(START_TIMEOUT).start();
    }

    /** Goes to Docker itself, because Testcontainers' own stop removes the container and its data. */
    private static Host.Power power(GenericContainer<?> container, String readinessCommand) {
        DockerClient docker = container.getDockerClient();
        Runnable off = () -> {
            if (container.isRunning()) {
                docker.stopContainerCmd(container.getContainerId()).exec();
            }
        };
        Runnable crash = () -> {
            if (container.isRunning()) {
                docker.stopContainerCmd(container.getContainerId())
                        .withTimeout(0)
                        .exec();
            }
        };
        Runnable on = () -> {
            if (!container.isRunning()) {
                docker.startContainerCmd(container.getContainerId()).exec();
            }
            Wait.forSuccessfulCommand(readinessCommand)
                    .withStartupTimeout(START_TIMEOUT)
                    .waitUntilReady(container);
        };
        return new Host.Power(off, crash, on);
    }

    private static String rabbitmqctl(RabbitMQContainer container, List<String> arguments) {
        String[] command =
                Stream.concat(Stream.of("rabbitmqctl"), arguments.stream()).toArray(String[]::new);
        try {
            ExecResult result = container.execInContainer(command);
            if (result.getExitCode() != 0) {
                throw new IllegalStateException(String.join(" ", command) + " failed:\n" + result.getStderr());
            }
            return result.getStdout();
        } catch (IOException e) {
            throw new UncheckedIOException("Could not run rabbitmqctl", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while running rabbitmqctl", e);
        }
    }
}
