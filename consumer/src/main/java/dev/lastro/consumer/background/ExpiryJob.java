package dev.lastro.consumer.background;

import dev.lastro.consumer.gate.DatabaseGate;
import dev.lastro.index.document.SupersededWrites;
import dev.lastro.index.letter.DeadLetters;
import dev.lastro.index.passage.StagedVectors;
import dev.lastro.index.receipt.Receipts;
import dev.lastro.index.spool.Spool;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** Removes records whose time is up. */
@Component
class ExpiryJob {

    private static final Duration INTERVAL = Duration.ofMinutes(1);
    private static final Duration RECEIPTS_KEPT = Duration.ofHours(1);
    private static final Duration LETTER_HISTORY_KEPT = Duration.ofDays(90);

    /** An upload that stands still is cut off within a minute, so after this long its API process is gone. */
    private static final Duration UPLOAD_SILENCE = Duration.ofMinutes(10);

    private final DatabaseGate database;
    private final Spool spool;
    private final Receipts receipts;
    private final DeadLetters deadLetters;
    private final SupersededWrites superseded;
    private final StagedVectors staged;

    ExpiryJob(
            DatabaseGate database,
            Spool spool,
            Receipts receipts,
            DeadLetters deadLetters,
            SupersededWrites superseded,
            StagedVectors staged) {
        this.database = database;
        this.spool = spool;
        this.receipts = receipts;
        this.deadLetters = deadLetters;
        this.superseded = superseded;
        this.staged = staged;
    }

    Duration removeExpired() {
        database.run(() -> spool.releaseAbandoned(UPLOAD_SILENCE));
        database.run(() -> deadLetters.expireHistory(LETTER_HISTORY_KEPT));
        database.run(superseded::expire);
        database.run(staged::expire);
        return database.call(() -> receipts.expire(RECEIPTS_KEPT)) ? Duration.ZERO : INTERVAL;
    }
}
