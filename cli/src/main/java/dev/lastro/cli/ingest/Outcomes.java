package dev.lastro.cli.ingest;

import static java.util.Objects.requireNonNull;

import dev.lastro.cli.client.Api;
import dev.lastro.cli.client.ApiException;
import dev.lastro.cli.client.JsonTrees;
import dev.lastro.cli.client.Request;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Follows accepted writes until their receipts say what became of them. */
final class Outcomes {

    /** Enough to keep a fleet busy, and half of the bulk lane's default length, which other senders share. */
    static final int MAX_AWAITED = 10_000;

    private static final int MAX_IDS_PER_CALL = 1_000;

    /** The server answers early only when every outcome is known, so this is also how often progress moves. */
    private static final Duration POLL = Duration.ofSeconds(1);

    private final Api api;
    private final IngestSettings settings;
    private final RetryPolicy patience;
    private final Summary summary;
    private final Map<String, RecordOrigin> awaited = new LinkedHashMap<>();
    private long lastCall = System.nanoTime();

    Outcomes(Api api, IngestSettings settings, RetryPolicy patience, Summary summary) {
        this.api = api;
        this.settings = settings;
        this.patience = patience;
        this.summary = summary;
    }

    /** Takes the receipt that a write got when it was sent. */
    void follow(RecordOrigin origin, JsonNode receipt) {
        patience.renew();
        if (!receipt.path("outcome").asString("").equals("queued")) {
            summary.settled(origin, receipt);
            return;
        }
        summary.queued(1);
        if (settings.waits()) {
            awaited.put(receipt.path("write_id").asString(""), origin);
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
            collect(null);
        }
    }

    /** Also returns when nothing is left to wait for. */
    void collectUntil(BooleanSupplier enough) {
        while (!awaited.isEmpty() && !enough.getAsBoolean()) {
            collect(POLL.toSeconds() + "s");
            patience.check("The workers have finished nothing more; `lastro status` says why.");
        }
    }

    private void collect(@Nullable String wait) {
        List<String> asked = awaited.keySet().stream().limit(MAX_IDS_PER_CALL).toList();
        ObjectNode body = JsonTrees.object();
        JsonTrees.putIfGiven(body, "write_ids", asked);
        try {
            JsonNode receipts = api.call(Request.post(settings.collectionPath() + "/receipts", body)
                            .with("wait", wait))
                    .path("results");
            receipts.forEach(this::settle);
            if (receipts.isEmpty()) {
                // Writes that are stuck must not hide the ones behind them until those receipts expire.
                asked.forEach(id -> awaited.put(id, requireNonNull(awaited.remove(id))));
            }
        } catch (ApiException e) {
            patience.tolerate(e);
        }
        lastCall = System.nanoTime();
    }

    private void settle(JsonNode receipt) {
        RecordOrigin origin = awaited.remove(receipt.path("write_id").asString(""));
        if (origin != null) {
            patience.renew();
            summary.queued(-1);
            summary.settled(origin, receipt);
        }
    }
}
