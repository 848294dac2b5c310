package dev.lastro.consumer.gate;

import dev.lastro.consumer.failure.Failure;
import dev.lastro.consumer.settings.WorkerSettings;
import dev.lastro.index.collection.Generation;
import dev.lastro.index.fleet.ModelBudgets;
import dev.lastro.index.fleet.WorkerReport;
import dev.lastro.models.ModelSpec;
import dev.lastro.models.registry.Models;
import dev.lastro.protocol.FullJitter;
import dev.lastro.runtime.job.Scheduler;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.random.RandomGenerator;
import org.springframework.stereotype.Component;

/** A gate for each model that this worker has had work for. */
@Component
public class ModelGates {

    private static final Duration FIRST_PROBE = Duration.ofMillis(500);
    private static final Duration SLOWEST_PROBE = Duration.ofSeconds(5);

    private final Models models;
    private final ModelBudgets budgets;
    private final DatabaseGate database;
    private final WorkerSettings settings;
    private final MeterRegistry meters;
    private final Clock clock;
    private final FullJitter jitter;
    private final Map<String, ModelGate> gates = new ConcurrentHashMap<>();
    private final Scheduler probes = new Scheduler();

    ModelGates(
            Models models,
            ModelBudgets budgets,
            DatabaseGate database,
            WorkerSettings settings,
            MeterRegistry meters,
            Clock clock,
            RandomGenerator random) {
        this.models = models;
        this.budgets = budgets;
        this.database = database;
        this.settings = settings;
        this.meters = meters;
        this.clock = clock;
        this.jitter = new FullJitter(FIRST_PROBE, SLOWEST_PROBE, random);
    }

    public ModelGate of(Generation generation) {
        return gates.computeIfAbsent(generation.model(), this::create);
    }

    public Optional<Failure.ModelDown> obstacle(Generation generation) {
        return Optional.ofNullable(gates.get(generation.model()))
                .flatMap(gate -> gate.health().obstacle(generation));
    }

    public List<WorkerReport.GateReport> reports() {
        return gates.values().stream().map(gate -> gate.health().report()).toList();
    }

    public void close() {
        probes.stop(Duration.ZERO);
    }

    /** A name that this worker's settings lack gets a gate too, which stays closed and says why. */
    private ModelGate create(String name) {
        ModelSpec.RemoteEmbedder remote =
                models.embedderSpec(name).orElse(null) instanceof ModelSpec.RemoteEmbedder spec ? spec : null;
        ProviderRateLimiter rateLimiter =
                remote == null ? null : new ProviderRateLimiter(name, remote.rateLimit(), budgets, database);
        int concurrency = remote == null ? 1 : remote.provider().concurrency();
        ConcurrencyLimiter gate =
                new ConcurrencyLimiter("model " + name, new SlowStart(concurrency, settings.slowStartStep(), clock));
        RateLimitedModel paced = new RateLimitedModel(name, models, concurrency, rateLimiter);
        ModelHealth health = new ModelHealth(paced, gate, jitter);
        Gauge.builder("lastro.model.concurrency.limit", gate, ConcurrencyLimiter::limit)
                .tag("model", name)
                .register(meters);
        Gauge.builder("lastro.model.up", health, it -> it.report().reason() == null ? 1 : 0)
                .tag("model", name)
                .register(meters);
        probes.repeat("probe-" + name, health::probe);
        return new ModelGate(paced, health);
    }
}
