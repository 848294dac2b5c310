package dev.lastro.consumer.background;

import dev.lastro.consumer.gate.DatabaseGate;
import dev.lastro.index.collection.Vacuum;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** Keeps the database from growing with documents that are rewritten. */
@Component
class VacuumJob {

    private static final Duration INTERVAL = Duration.ofSeconds(3);

    private final DatabaseGate database;
    private final Vacuum vacuum;

    VacuumJob(DatabaseGate database, Vacuum vacuum) {
        this.database = database;
        this.vacuum = vacuum;
    }

    Duration vacuumTables() {
        database.run(vacuum::vacuumTables);
        return INTERVAL;
    }

    Duration compactPassages() {
        database.run(vacuum::compactPassages);
        return INTERVAL;
    }
}
