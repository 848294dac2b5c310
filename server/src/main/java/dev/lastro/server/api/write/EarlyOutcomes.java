package dev.lastro.server.api.write;

import dev.lastro.client.model.WriteError;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.database.Database;
import dev.lastro.index.document.DocumentStates;
import dev.lastro.index.document.FingerprintedWrite;
import dev.lastro.index.document.StoredState;
import dev.lastro.index.document.Verdict;
import dev.lastro.index.document.WritePrecheck;
import dev.lastro.index.letter.Letter;
import dev.lastro.index.receipt.IndexingUsage;
import dev.lastro.index.receipt.Outcome;
import dev.lastro.index.receipt.StoredReceipt;
import dev.lastro.protocol.DocumentKey;
import dev.lastro.protocol.InvalidWriteException;
import dev.lastro.protocol.Lane;
import dev.lastro.protocol.Write;
import dev.lastro.runtime.cost.CostRecorder;
import dev.lastro.runtime.health.DatabaseHealth;
import dev.lastro.server.api.error.ApiException;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * Concludes the writes that need no worker: the stale, the unchanged, and those that are bound to fail. If PostgreSQL
 * is down or slow it concludes none, and the workers come to the same outcomes.
 */
@Component
class EarlyOutcomes {

    private static final Logger log = LoggerFactory.getLogger(EarlyOutcomes.class);

    private final Database database;
    private final DatabaseHealth health;
    private final DocumentStates states;
    private final WritePrecheck precheck;
    private final ApiLetters letters;
    private final CostRecorder costRecorder;

    private final Clock clock;
    private final Counter unchanged;

    EarlyOutcomes(
            Database database,
            DatabaseHealth health,
            DocumentStates states,
            WritePrecheck precheck,
            ApiLetters letters,
            CostRecorder costRecorder,
            Clock clock,
            MeterRegistry meters) {
        this.database = database;
        this.health = health;
        this.states = states;
        this.precheck = precheck;
        this.letters = letters;
        this.costRecorder = costRecorder;

        this.clock = clock;
        this.unchanged = meters.counter("lastro.writes.skipped");
    }

    Map<DocumentKey, StoredState> read(CollectionView collection, List<DocumentKey> keys) {
        return briefly(keys.size(), () -> states.read(collection, keys)).orElse(Map.of());
    }

    /** The writes are to distinct documents. Those that are missing from the result have to be published. */
    Map<FingerprintedWrite, WriteResult> conclude(
            CollectionView collection, Map<FingerprintedWrite, Lane> writes, Map<DocumentKey, StoredState> stored) {
        Map<FingerprintedWrite, WriteResult> results = new HashMap<>();
        List<FingerprintedWrite> needless = new ArrayList<>();
        writes.forEach((fingerprinted, lane) -> {
            Verdict verdict = fingerprinted.judge(stored.get(fingerprinted.key()), collection);
            if (verdict == Verdict.STALE || verdict == Verdict.UNCHANGED) {
                needless.add(fingerprinted);
            } else {
                failure(fingerprinted, verdict)
                        .flatMap(dead -> fail(collection, fingerprinted, lane, dead))
                        .ifPresent(result -> results.put(fingerprinted, result));
            }
        });
        if (!needless.isEmpty()) {
            briefly(needless.size(), () -> precheck.settle(collection, needless))
                    .orElse(Map.of())
                    .forEach((fingerprinted, receipt) -> {
                        results.put(fingerprinted, new WriteResult.Known(receipt));
                        if (receipt.outcome() == Outcome.UNCHANGED) {
                            costRecorder.postReuse(collection, receipt);
                            unchanged.increment();
                        }
                    });
        }
        return results;
    }

    private Optional<Letter.Dead> failure(FingerprintedWrite fingerprinted, Verdict verdict) {
        Instant now = clock.instant();
        if (verdict == Verdict.APPLY && fingerprinted.isOverdue(now)) {
            return Optional.of(Letter.Dead.at(
                    now, "queue", FingerprintedWrite.OVERDUE.code(), FingerprintedWrite.OVERDUE.message()));
        }
        return verdict.refusal(fingerprinted.write().version())
                .map(cause -> Letter.Dead.at(now, "commit", cause.code(), cause.message()));
    }

    private Optional<WriteResult> fail(
            CollectionView collection, FingerprintedWrite fingerprinted, Lane lane, Letter.Dead dead) {
        Write write = fingerprinted.write();
        try {
            return letters.fail(
                    collection,
                    fingerprinted,
                    lane,
                    dead,
                    outcome -> outcome.map(known -> filed(write, known, dead))
                            .orElseGet(() -> WriteResult.Queued.of(write)));
        } catch (InvalidWriteException e) {
            return Optional.of(new WriteResult.Refused(write.key().id(), ApiException.of(e)));
        }
    }

    private static WriteResult filed(Write write, Outcome outcome, Letter.Dead dead) {
        if (outcome != Outcome.FAILED) {
            return new WriteResult.Known(StoredReceipt.of(write, outcome, IndexingUsage.NONE));
        }
        log.warn("A write became a dead letter: {} at {}", dead.code(), dead.stage());
        WriteError cause = new WriteError(dead.code(), dead.reason());
        return new WriteResult.Known(new StoredReceipt(
                write.writeId(), write.key(), write.version().number(), outcome, IndexingUsage.NONE, cause));
    }

    private <T> Optional<T> briefly(int documents, Supplier<T> work) {
        return health.ifUp(() -> database.briefly(documents, work));
    }
}
