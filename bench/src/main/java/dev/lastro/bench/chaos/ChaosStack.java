package dev.lastro.bench.chaos;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.lastro.bench.chaos.model.Form;
import dev.lastro.bench.chaos.model.Workload;
import dev.lastro.bench.rig.Installation;
import dev.lastro.bench.rig.ServerProcess;
import dev.lastro.client.AdminClient;
import dev.lastro.client.CollectionAdminClient;
import dev.lastro.client.LastroClient;
import dev.lastro.client.model.CollectionRequest;
import dev.lastro.client.model.KeyRequest;
import dev.lastro.client.model.Role;
import dev.lastro.testing.servers.BrokerCluster;
import dev.lastro.testing.servers.Postgres;
import dev.lastro.testing.servers.Servers;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Everything that runs: the servers, the providers, the API and the workers, with a collection and tenants' keys. */
final class ChaosStack implements AutoCloseable {

    static final String COLLECTION = "chaos";

    /** The processes live for a minute or two, so the optimising compiler would only take the cores from them. */
    private static final String QUICK_START = "-XX:TieredStopAtLevel=1";

    private final Providers providers = new Providers();
    private final Postgres postgres;
    private final @Nullable BrokerCluster cluster;
    private final Installation installation;
    private final ServerProcess api;
    private final List<ServerProcess> workers;
    private Map<String, LastroClient> tenants = Map.of();

    /** Starts the processes, and does not wait for them. */
    ChaosStack(Form form) {
        cluster = form.brokerNodes() > 1 ? new BrokerCluster(form.brokerNodes()) : null;
        Map<String, String> broker = cluster == null
                ? Servers.shared().broker().newVirtualHost().springProperties()
                : cluster.springProperties();
        postgres = Servers.shared().postgres();
        installation = new Installation(postgres.newDatabase(), broker);
        if (form.hasReplica()) {
            installation.with(Map.of(
                    "lastro.replicas.urls",
                    Servers.shared()
                            .replicaOf(installation.database())
                            .database()
                            .jdbcUrl()));
        }
        api = installation.with(providers.settingsFor("api")).start("api", QUICK_START);
        workers = IntStream.range(0, form.workers())
                .mapToObj(worker -> installation
                        .with(providers.settingsFor(Providers.nameOf(worker)))
                        .start("worker", QUICK_START))
                .toList();
    }

    /** Waits for the processes, and makes the collection and the keys. */
    void open() {
        api.awaitReady();
        workers.forEach(ServerProcess::awaitReady);
        collection()
                .put(CollectionRequest.builder().model(Providers.FIRST_MODEL).build());
        tenants = Workload.TENANTS.stream().collect(toMap(tenant -> tenant, this::newKey));
    }

    AdminClient admin() {
        return api.client().admin();
    }

    CollectionAdminClient collection() {
        return admin().collection(COLLECTION);
    }

    /** The API with a key that holds for this tenant alone. */
    LastroClient as(String tenant) {
        return requireNonNull(tenants.get(tenant));
    }

    ServerProcess api() {
        return api;
    }

    List<ServerProcess> workers() {
        return workers;
    }

    Providers providers() {
        return providers;
    }

    Postgres postgres() {
        return postgres;
    }

    BrokerCluster cluster() {
        return requireNonNull(cluster, "This form has one broker node");
    }

    Installation installation() {
        return installation;
    }

    @Override
    public void close() {
        installation.close();
        providers.close();
    }

    private LastroClient newKey(String tenant) {
        return api.client(requireNonNull(
                admin().createKey(KeyRequest.of(tenant, Role.READ, Role.WRITE)).key()));
    }
}
