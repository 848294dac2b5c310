package dev.lastro.server;

import dev.lastro.client.model.Readiness;
import dev.lastro.consumer.Worker;
import dev.lastro.runtime.broker.Queues;
import dev.lastro.runtime.health.DatabaseHealth;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.springframework.core.env.Environment;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Both probes answer from what the background checks already know, so no outage and no load can slow them. */
@RestController
@Tag(name = "Probes")
class Probes {

    record Health(boolean alive) {}

    private final DatabaseHealth database;
    private final Queues queues;
    private final Optional<Worker> worker;
    private final boolean servesApi;

    Probes(DatabaseHealth database, Queues queues, Optional<Worker> worker, Environment environment) {
        this.database = database;
        this.queues = queues;
        this.worker = worker;
        this.servesApi = environment.matchesProfiles("api");
    }

    @GetMapping("/healthz")
    @Operation(summary = "Fails only if the process itself is stuck")
    ResponseEntity<Health> health() {
        boolean alive = worker.filter(Worker::isStuck).isEmpty();
        return reply(alive, new Health(alive));
    }

    /** An API that can do either intake or search stays in service: an outage would take all its replicas out at once. */
    @GetMapping("/ready")
    @Operation(summary = "Whether the process can do its work, and the state of each dependency")
    ResponseEntity<Readiness> ready() {
        boolean postgres = database.isUp();
        boolean rabbitmq = queues.isUp();
        Map<String, String> dependencies = new LinkedHashMap<>();
        dependencies.put(DatabaseHealth.NAME, postgres ? "up" : "down");
        dependencies.put(Queues.NAME, rabbitmq ? "up" : "down");
        worker.ifPresent(it -> dependencies.put("consumers", it.consumersAttached() ? "up" : "down"));
        boolean ready = servesApi
                ? database.isMigrated() && (postgres || rabbitmq)
                : postgres && rabbitmq && worker.filter(Worker::isReady).isPresent();
        return reply(ready, new Readiness(ready, dependencies));
    }

    private static <T> ResponseEntity<T> reply(boolean well, T body) {
        return ResponseEntity.status(well ? HttpStatus.OK : HttpStatus.SERVICE_UNAVAILABLE)
                .body(body);
    }
}
