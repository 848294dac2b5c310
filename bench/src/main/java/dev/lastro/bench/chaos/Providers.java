package dev.lastro.bench.chaos;

import dev.lastro.bench.chaos.model.GeneratedText;
import dev.lastro.testing.provider.Call;
import dev.lastro.testing.provider.MockProvider;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The collection's first model, and the one that it is rebuilt with. They differ in dimensions, so a vector in the wrong
 * generation cannot pass unnoticed. Each process calls them with a key of its own, which shows who is at work.
 */
final class Providers implements AutoCloseable {

    static final String FIRST_MODEL = "first";
    static final String SECOND_MODEL = "second";
    static final Duration TIMEOUT = Duration.ofSeconds(3);

    private static final String WORKER = "worker-";
    private static final Duration LATENCY = Duration.ofMillis(50);
    private static final int SECOND_DIMENSIONS = 48;

    private final Map<String, MockProvider> byModel;

    Providers() {
        MockProvider second = MockProvider.start();
        second.dimensions(SECOND_DIMENSIONS);
        byModel = Map.of(FIRST_MODEL, MockProvider.start(), SECOND_MODEL, second);
        heal();
    }

    static String nameOf(int worker) {
        return WORKER + worker;
    }

    Map<String, String> settingsFor(String process) {
        Map<String, String> settings = new HashMap<>();
        byModel.forEach((model, provider) -> {
            String prefix = "lastro.models." + model + ".";
            settings.put(prefix + "type", "openai-embedding");
            settings.put(prefix + "url", provider.url());
            settings.put(prefix + "model", model);
            settings.put(prefix + "api-key", process);
            settings.put(prefix + "timeout", TIMEOUT.toMillis() + "ms");
        });
        return settings;
    }

    void each(Consumer<MockProvider> change) {
        byModel.values().forEach(change);
    }

    void heal() {
        each(MockProvider::heal);
        each(provider -> provider.delay(LATENCY));
    }

    /** What workers have sent since then, probes included. */
    Stream<Call> workersCallsSince(Instant time) {
        return byModel.values().stream()
                .flatMap(provider -> provider.calls().stream())
                .filter(call -> call.started().isAfter(time) && keyOf(call).contains(WORKER));
    }

    /** Whether the worker is waiting for passages' vectors, and so has documents in hand. */
    boolean isServing(int worker) {
        return workersCallsSince(Instant.now().minus(TIMEOUT))
                .anyMatch(call -> call.status() == 0
                        && keyOf(call).endsWith(nameOf(worker))
                        && !GeneratedText.marksIn(call.inputs().getFirst()).isEmpty());
    }

    @Override
    public void close() {
        each(MockProvider::close);
    }

    private static String keyOf(Call call) {
        return String.valueOf(call.authorization());
    }
}
