package dev.lastro.server.api.status;

import dev.lastro.index.trace.Traces;
import dev.lastro.runtime.health.DatabaseHealth;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;
import org.springframework.transaction.TransactionException;

/** Tells from the traces of all API processes whether many replies have been degraded of late. */
@Component
class DegradedReplies {

    private static final Duration WINDOW = Duration.ofMinutes(5);
    private static final int PERCENT_WORTH_SAYING = 5;

    /** Every open console asks for the status, and the count reads each trace of the window. */
    private static final Duration RECOUNT_AFTER = Duration.ofSeconds(3);

    private final Traces traces;
    private final DatabaseHealth database;
    private final Clock clock;
    private volatile List<Traces.Count> counts = List.of();
    private volatile Instant countedAt = Instant.MIN;

    DegradedReplies(Traces traces, DatabaseHealth database, Clock clock) {
        this.traces = traces;
        this.database = database;
        this.clock = clock;
    }

    List<String> findings() {
        if (!database.isUp()) {
            return List.of();
        }
        recountIfOld();
        return Stream.of(finding("answer", "answers"), finding("search", "searches"))
                .flatMap(Optional::stream)
                .toList();
    }

    private void recountIfOld() {
        Instant now = clock.instant();
        if (countedAt.isBefore(now.minus(RECOUNT_AFTER))) {
            countedAt = now;
            try {
                counts = traces.count(new Traces.Selection(now.minus(WINDOW), null, null, null, null));
            } catch (DataAccessException | TransactionException e) {
                // The status must be told in an outage too, and the last count has to do.
            }
        }
    }

    private Optional<String> finding(String kind, String plural) {
        long all = 0;
        long degraded = 0;
        for (Traces.Count count : counts) {
            if (count.kind().equals(kind)) {
                all += count.requests();
                degraded += count.status().equals("degraded") ? count.requests() : 0;
            }
        }
        return degraded > 0 && 100 * degraded >= PERCENT_WORTH_SAYING * all
                ? Optional.of("At least %d%% of %s were degraded in the last %d minutes."
                        .formatted(PERCENT_WORTH_SAYING, plural, WINDOW.toMinutes()))
                : Optional.empty();
    }
}
