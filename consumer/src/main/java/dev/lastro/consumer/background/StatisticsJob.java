package dev.lastro.consumer.background;

import dev.lastro.consumer.gate.DatabaseGate;
import dev.lastro.index.passage.Reanalysis;
import dev.lastro.index.statistics.StatisticsCounter;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** Keeps what keyword search reads up to date: each tenant's size, its terms' frequencies, and after an upgrade its terms. */
@Component
class StatisticsJob {

    private static final Duration INTERVAL = Duration.ofSeconds(1);
    private static final Duration REANALYSIS_INTERVAL = Duration.ofSeconds(2);

    private final DatabaseGate database;
    private final StatisticsCounter counter;
    private final Reanalysis reanalysis;

    StatisticsJob(DatabaseGate database, StatisticsCounter counter, Reanalysis reanalysis) {
        this.database = database;
        this.counter = counter;
        this.reanalysis = reanalysis;
    }

    Duration sumChanges() {
        database.run(counter::sumChanges);
        return INTERVAL;
    }

    Duration countTerms() {
        database.run(counter::countTerms);
        return INTERVAL;
    }

    Duration reanalyse() {
        return database.call(reanalysis::analyseSome) ? Duration.ZERO : REANALYSIS_INTERVAL;
    }
}
