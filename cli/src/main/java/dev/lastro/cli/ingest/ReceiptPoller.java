package dev.lastro.cli.ingest;

import static java.util.Objects.requireNonNull;

import dev.lastro.client.CollectionClient;
import dev.lastro.client.LastroException;
import dev.lastro.client.model.Receipt;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BooleanSupplier;

/** Follows accepted writes until their receipts say what became of them. */
final class ReceiptPoller {

    /** Enough to keep a fleet busy, and half of the bulk lane's default length, which other senders share. */
    static final int MAX_AWAITED = 10_000;

    private static final int MAX_IDS_PER_CALL = 1_000;

    /** The server answers early only when every outcome is known, so this is also how often progress moves. */
    private static final Duration POLL = Duration.ofSeconds(1);

    private final CollectionClient collection;
    private final IngestSettings settings;
    private final RetryPolicy retries;
    private final Summary summary;
    private final Map<UUID, RecordOrigin> awaited = new LinkedHashMap<>();
    private long lastCall = System.nanoTime();

    ReceiptPoller(CollectionClient collection, IngestSettings settings, RetryPolicy retries, Summary summary) {
        this.collection = collection;
        this.settings = settings;
        this.retries = retries;
        this.summary = summary;
    }

    /** Takes the receipt that a write got when it was sent. */
    void follow(RecordOrigin origin, Receipt receipt) {
        retries.renew();
        if (receipt.outcome() != Receipt.WriteStatus.QUEUED) {
            summary.settled(origin, receipt);
            return;
        }
        summary.queued(1);
        if (settings.waits()) {
            awaited.put(requireNonNull(receipt.writeId()), origin);
        }
    }

    /** Between batches: looks in now and then, and holds the sender back only when it is far ahead. */
    void keepUp() {
        if (System.nanoTime() - lastCall > POLL.toNanos()) {
            collectKnown();
        }
        collectUntil(() -> awaited.size() < MAX_AWAITED);
    }

    void collectKnown() {
        if (!awaited.isEmpty()) {
            collect(Duration.ZERO);
        }
    }

    /** Also returns when nothing is left to wait for. */
    void collectUntil(BooleanSupplier enough) {
        while (!awaited.isEmpty() && !enough.getAsBoolean()) {
            collect(POLL);
            retries.check("The workers have finished nothing more; `lastro status` says why.");
        }
    }

    private void collect(Duration wait) {
        List<UUID> asked = awaited.keySet().stream().limit(MAX_IDS_PER_CALL).toList();

        try {
            List<Receipt> receipts = collection.receipts(asked, wait);
            receipts.forEach(this::settle);
            if (receipts.isEmpty()) {
                // Writes that are stuck must not hide the ones behind them until those receipts expire.
                asked.forEach(id -> awaited.put(id, requireNonNull(awaited.remove(id))));
            }
        } catch (LastroException e) {
            retries.tolerate(e);
        }
        lastCall = System.nanoTime();
    }

    private void settle(Receipt receipt) {
        RecordOrigin origin = awaited.remove(receipt.writeId());
        if (origin != null) {
            retries.renew();
            summary.queued(-1);
            summary.settled(origin, receipt);
        }
    }
}
