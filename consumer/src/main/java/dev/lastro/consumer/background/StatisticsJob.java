package dev.lastro.consumer.background;

import dev.lastro.consumer.gate.DatabaseGate;
import dev.lastro.index.passage.Reanalysis;
import dev.lastro.index.statistics.StatisticsCounter;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.springframework.stereotype.Component;

/** Keeps what keyword search reads up to date: each tenant's size, its terms' frequencies, and after an upgrade its terms. */
@Component
class StatisticsJob {

    private static final Duration INTERVAL = Duration.ofSeconds(1);
    private static final Duration REANALYSIS_INTERVAL = Duration.ofSeconds(2);

    /** Counting rests this many times as long as it has worked, or hundreds of growing tenants would keep it going all the time. */
    private static final int REST = 5;

    private static final Duration LONGEST_REST = Duration.ofSeconds(10);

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
        long began = System.nanoTime();
        database.run(counter::countTerms);
        Duration rest = Duration.ofNanos(System.nanoTime() - began).multipliedBy(REST);
        return INTERVAL.plus(Collections.min(List.of(rest, LONGEST_REST)));
    }

    Duration reanalyse() {
        return database.call(reanalysis::analyseSome) ? Duration.ZERO : REANALYSIS_INTERVAL;
    }
}
