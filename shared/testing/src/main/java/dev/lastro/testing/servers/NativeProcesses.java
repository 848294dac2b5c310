package dev.lastro.testing.servers;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs the servers as the launcher does, for machines with no Docker engine. */
final class NativeProcesses implements Host {
    private final TemporaryHome home;

    NativeProcesses() {
        this(TemporaryHome.erased(Map.of()));
    }

    NativeProcesses(TemporaryHome home) {
        this.home = home;
    }

    /** Another host, whose broker joins this one's in a cluster and so takes this one's login. */
    NativeProcesses peer() {
        return new NativeProcesses(TemporaryHome.erased(
                Map.of("LASTRO_RABBITMQ_JOIN", home.folder().toString())));
    }

    /** Another host, whose PostgreSQL is a streaming replica of this one's and so takes this one's login. */
    NativeProcesses follower() {
        return new NativeProcesses(TemporaryHome.erased(
                Map.of("LASTRO_POSTGRES_FOLLOW", home.folder().toString())));
    }

    /** The replica's way into a database of the primary. */
    Replica startReplica(TestDatabase original) {
        Host.Power power = start("postgres");
        TestDatabase first = new TestDatabase(
                home.setting("SPRING_DATASOURCE_URL"), original.username(), original.password(), "lastro");
        return new Replica(first.sibling(original.name()), power);
    }

    @Override
    public Postgres startPostgres() {
        Host.Power power = start("postgres");
        TestDatabase first = new TestDatabase(
                home.setting("SPRING_DATASOURCE_URL"),
                home.setting("SPRING_DATASOURCE_USERNAME"),
                home.setting("SPRING_DATASOURCE_PASSWORD"),
                "lastro");
        return new Postgres(first, power);
    }

    @Override
    public Broker startBroker() {
        Host.Power power = start("rabbitmq");
        VirtualHost first = new VirtualHost(
                home.setting("SPRING_RABBITMQ_HOST"),
                Integer.parseInt(home.setting("SPRING_RABBITMQ_PORT")),
                "/",
                home.setting("SPRING_RABBITMQ_USERNAME"),
                home.setting("SPRING_RABBITMQ_PASSWORD"));
        return new Broker(first, home.setting("LASTRO_BROKER_MANAGEMENT_URL"), power, this::rabbitmqctl);
    }

    private Host.Power start(String server) {
        Host.Power power = new Host.Power(
                () -> home.run("lastro", List.of("stop", server)),
                () -> home.run("infra/local/" + server + ".sh", List.of("crash")),
                () -> home.run("lastro", List.of("start", server)));
        power.on().run();
        return power;
    }

    private String rabbitmqctl(List<String> arguments) {
        return home.run(
                "infra/local/rabbitmq.sh",
                Stream.concat(Stream.of("ctl"), arguments.stream()).toList());
    }
}
