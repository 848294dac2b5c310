package dev.lastro.bench;

import dev.lastro.bench.contender.LastroCollection;
import dev.lastro.bench.contender.MiniLm;
import dev.lastro.bench.contender.Store;
import dev.lastro.bench.rig.Installation;
import dev.lastro.bench.rig.ServerProcess;
import dev.lastro.testing.provider.MockProvider;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** An API and workers of the built jar, each a process of its own, with a provider at hand as the model {@code mock}. */
final class BenchStack implements AutoCloseable {

    static final Map<String, String> NO_CACHES = Map.of("lastro.search.embedding-cache", "0B");

    private final MockProvider provider = MockProvider.start();
    private final Installation installation;
    private final Store store;
    private final List<ServerProcess> workers = new ArrayList<>();
    private final ServerProcess api;

    BenchStack(Map<String, String> settings) {
        this(new Installation(), settings);
    }

    BenchStack(Installation on, Map<String, String> settings) {
        this(on, settings, provider -> provider.dimensions(MiniLm.DIMENSIONS));
    }

    BenchStack(Installation on, Map<String, String> settings, Consumer<MockProvider> providerSetUp) {
        installation = on.withMockModel(provider.url());
        store = new Store(installation.database());
        providerSetUp.accept(provider);
        api = installation.with(settings).start("api");
        growTo(1);
        api.awaitReady();
    }

    void growTo(int count) {
        while (workers.size() < count) {
            workers.add(installation.start("worker"));
        }
        workers.forEach(ServerProcess::awaitReady);
    }

    LastroCollection collection(String model) {
        return new LastroCollection(api.client(), store, model);
    }

    Installation installation() {
        return installation;
    }

    MockProvider provider() {
        return provider;
    }

    Store store() {
        return store;
    }

    ServerProcess api() {
        return api;
    }

    ServerProcess worker() {
        return workers.getFirst();
    }

    @Override
    public void close() {
        installation.close();
        store.close();
        provider.close();
    }
}
