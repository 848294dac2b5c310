package dev.lastro.consumer.background;

import dev.lastro.consumer.gate.DatabaseGate;
import dev.lastro.consumer.lane.DeliveryBuffer;
import dev.lastro.index.collection.Generations;
import dev.lastro.protocol.Lane;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Builds each HNSW index that is missing, because a first load has just ended or because it was damaged. */
@Component
class VectorIndexJob {

    private static final Duration INTERVAL = Duration.ofSeconds(1);

    private final FirstLoads loads = new FirstLoads();
    private final DatabaseGate database;
    private final Generations generations;
    private final DeliveryBuffer buffer;
    private final Clock clock;

    VectorIndexJob(DatabaseGate database, Generations generations, DeliveryBuffer buffer, Clock clock) {
        this.database = database;
        this.generations = generations;
        this.buffer = buffer;
        this.clock = clock;
    }

    Duration buildMissing() {
        List<Generations.Unindexed> unindexed = database.call(generations::unindexed);
        Set<String> backlogged = buffer.held(Lane.BULK).stream()
                .map(delivery -> delivery.envelope().collection())
                .collect(Collectors.toSet());
        for (Generations.Unindexed generation : loads.over(unindexed, backlogged, clock.instant())) {
            database.run(() -> generations.buildIndex(generation));
        }
        return INTERVAL;
    }
}
