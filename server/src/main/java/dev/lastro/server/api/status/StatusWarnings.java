package dev.lastro.server.api.status;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.client.model.LaneStatus;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.measures.capacity.Station;
import dev.lastro.protocol.Lane;
import dev.lastro.runtime.broker.Queues;
import dev.lastro.runtime.health.Breakers;
import dev.lastro.runtime.health.DatabaseHealth;
import dev.lastro.server.api.collections.KnownCollections;
import dev.lastro.server.api.search.QueryEmbedder;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Says in sentences what is wrong, the gravest first. */
@Component
class StatusWarnings {

    private static final double LAG_WORTH_SAYING_SECONDS = 60;
    private static final String WAITING = ". The documents that need it are waiting.";

    private final DatabaseHealth database;
    private final Queues queues;
    private final KnownCollections collections;
    private final QueryEmbedder embedder;
    private final Breakers breakers;
    private final DegradedReplies replies;
    private final CapacityService capacity;

    StatusWarnings(
            DatabaseHealth database,
            Queues queues,
            KnownCollections collections,
            QueryEmbedder embedder,
            Breakers breakers,
            DegradedReplies replies,
            CapacityService capacity) {
        this.database = database;
        this.queues = queues;
        this.collections = collections;
        this.embedder = embedder;
        this.breakers = breakers;
        this.replies = replies;
        this.capacity = capacity;
    }

    List<String> of(FleetStatus status) {
        Set<String> findings = new LinkedHashSet<>();
        if (!database.isUp()) {
            findings.add("PostgreSQL is down: search is refused, and writes wait in the lanes.");
        }
        if (database.isUp() && !status.current()) {
            findings.add("PostgreSQL is too busy to be read: the state of the workers is unknown.");
        }
        database.refusal().ifPresent(reason -> findings.add(reason + WAITING));
        if (!queues.isUp()) {
            findings.add("RabbitMQ is down: writes are refused, and search goes on.");
        }
        status.lanes()
                .values()
                .forEach(lane -> Optional.ofNullable(lane.refusal()).ifPresent(findings::add));
        status.workers().stream()
                .flatMap(worker -> worker.report().gates().stream())
                .filter(gate -> gate.reason() != null)
                .forEach(gate -> findings.add(gate.reason() + WAITING));
        status.lanes()
                .forEach((lane, state) ->
                        stallWarning(lane.routingKey(), state, status.current()).ifPresent(findings::add));
        findings.addAll(openBreakers());
        findings.addAll(replies.findings());
        for (CollectionView collection : collections.lastSeen()) {
            embedder.problem(collection.active())
                    .ifPresent(problem -> findings.add(
                            "The last search of " + collection.name() + " used keywords alone. " + problem + "."));
        }
        queues.reading(Lane.LIVE)
                .map(Queues.Reading::deadDepth)
                .filter(depth -> depth > 0)
                .ifPresent(depth -> findings.add("The dead-letter queue holds " + depth
                        + " for the table of letters. If that lasts, the table is full or no worker is running."));
        status.lanes().keySet().forEach(lane -> loadWarning(status, lane).ifPresent(findings::add));
        queues.differences().forEach(difference -> findings.add(difference + "."));
        long dead = requireNonNullElse(status.deadLetters(), 0L);
        if (dead > 0) {
            findings.add(dead + (dead == 1 ? " dead letter needs" : " dead letters need") + " an operator.");
        }
        return List.copyOf(findings);
    }

    /** A worker's open breaker is told as the reason why its documents wait, and PostgreSQL's as its being down. */
    private List<String> openBreakers() {
        return breakers.states().entrySet().stream()
                .filter(breaker -> breaker.getValue().equals("open"))
                .map(Map.Entry::getKey)
                .filter(dependency -> !dependency.equals(DatabaseHealth.NAME))
                .map(dependency -> "The API has stopped calling " + dependency + ", which kept failing.")
                .toList();
    }

    /** It gives no figure, which would differ from the one that the console reads a moment later. */
    private Optional<String> loadWarning(FleetStatus status, Lane lane) {
        String name = "The " + lane.routingKey() + " lane";
        if (Objects.equals(status.lane(lane).paused(), true)) {
            boolean holds = requireNonNullElse(status.lane(lane).consumers(), 0) == 0;
            return Optional.of(name + (holds ? " is paused." : " is pausing: workers have yet to stop."));
        }
        double utilisation = capacity.utilisation(status, lane);
        if (utilisation > 1) {
            return Optional.of(name + " gets more work than it can finish.");
        }
        return utilisation > Station.WARN_ABOVE ? Optional.of(name + " is near its capacity.") : Optional.empty();
    }

    private static Optional<String> stallWarning(String name, LaneStatus lane, boolean current) {
        if (Objects.equals(lane.paused(), true)) {
            return Optional.empty();
        }
        if (lane.paused() != null && Objects.equals(lane.consumers(), 0)) {
            return Optional.of("No worker is consuming the " + name + " lane.");
        }
        if (current && lane.inFlight() == null) {
            return Optional.of(
                    "A worker of the " + name
                            + " lane has stopped reporting. The writes that it holds are stuck until RabbitMQ drops it, and the lag is unknown.");
        }
        if (lane.lagSeconds() != null && lane.lagSeconds() > LAG_WORTH_SAYING_SECONDS) {
            return Optional.of("The " + name + " lane is " + Math.round(lane.lagSeconds()) + " s behind.");
        }
        return Optional.empty();
    }
}
