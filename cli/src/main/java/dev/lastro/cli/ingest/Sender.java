package dev.lastro.cli.ingest;

import static java.util.Objects.requireNonNull;

import dev.lastro.cli.client.Api;
import dev.lastro.cli.client.ApiException;
import dev.lastro.cli.client.CliException;
import dev.lastro.cli.client.Request;
import dev.lastro.protocol.Lane;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import tools.jackson.databind.JsonNode;

/**
 * Sends lines in batches, ahead of the workers. A batch holds an id at most once, and is wholly accepted before the
 * next is sent, so sending a refused line again can never carry it past a later line with its id.
 */
final class Sender implements Destination {

    private static final int BATCH_LINES = 200;
    private static final int BATCH_BYTES = 4 << 20;
    private static final Set<String> PASSING_REFUSALS = Set.of("queue_full", "broker_unavailable", "contention");

    /** A pipe that is empty for this long has a slow writer, who should not have to fill a batch. */
    private static final Duration PIPE_IS_IDLE = Duration.ofMillis(200);

    private final Api api;
    private final String collectionPath;
    private final IndexedDocuments indexed;
    private final Outcomes outcomes;
    private final RetryPolicy patience;
    private final Summary summary;
    private final Map<String, Line> batch = new LinkedHashMap<>();
    private long batchBytes;
    private long linesSeen;

    Sender(Api api, IngestSettings settings, IndexedDocuments indexed, RetryPolicy patience, Summary summary) {
        this.api = api;
        this.collectionPath = settings.collectionPath();
        this.indexed = indexed;
        this.outcomes = new Outcomes(api, settings, patience, summary);
        this.patience = patience;
        this.summary = summary;
    }

    @Override
    public void add(Line line) {
        String id = requireNonNull(line.origin().id());
        if (batch.containsKey(id) || batch.size() == BATCH_LINES || batchBytes + line.json().length > BATCH_BYTES) {
            flush();
        }
        batch.put(id, line);
        batchBytes += line.json().length;
        linesSeen++;
    }

    /** Hashing a large file is far cheaper than sending it, so a run that is started again soon catches up. */
    @Override
    public void add(Upload upload) throws IOException {
        flush();
        if (indexed.find(upload.id())
                .map(IndexedDocuments.Held::fingerprint)
                .equals(Optional.of(upload.fingerprint()))) {
            summary.unchanged(upload.origin());
        } else {
            deliver(upload);
            outcomes.keepUp();
        }
    }

    @Override
    public void finish() {
        flush();
        outcomes.collectUntil(() -> false);
    }

    /** Sends what is held, and collects outcomes. */
    @Override
    public void catchUpUntil(BooleanSupplier moreInput) {
        if (!RetryPolicy.comesTrue(moreInput, PIPE_IS_IDLE)) {
            flush();
            outcomes.collectUntil(moreInput);
        }
    }

    private void flush() {
        List<Line> lines = List.copyOf(batch.values());
        batch.clear();
        batchBytes = 0;
        if (!lines.isEmpty()) {
            patience.renew();
            deliver(lines);
            outcomes.keepUp();
        }
    }

    private void deliver(Upload upload) throws IOException {
        while (true) {
            try {
                outcomes.follow(upload.origin(), api.upload(upload.request(collectionPath), upload.file()));
                return;
            } catch (ApiException e) {
                if (e.isTooLarge() || e.isInvalid()) {
                    summary.failed(
                            upload.origin(), e.isTooLarge() ? "too_large" : "invalid", String.valueOf(e.getMessage()));
                    return;
                }
                patience.tolerate(e);
            }
        }
    }

    private void deliver(List<Line> lines) {
        List<Line> owed = lines;
        while (!owed.isEmpty()) {
            try {
                owed = attempt(owed);
            } catch (ApiException e) {
                if (e.isTooLarge()) {
                    deliverHalves(owed, e);
                    return;
                }
                patience.tolerate(e);
            }
        }
    }

    /** The server, or a proxy before it, may have a lower limit than the default. */
    private void deliverHalves(List<Line> lines, ApiException refusal) {
        if (lines.size() == 1) {
            summary.failed(lines.getFirst().origin(), "too_large", String.valueOf(refusal.getMessage()));
            return;
        }
        deliver(lines.subList(0, lines.size() / 2));
        deliver(lines.subList(lines.size() / 2, lines.size()));
    }

    /** Returns the lines to send again, after waiting as long as the server asked. */
    private List<Line> attempt(List<Line> lines) {
        // The server picks a lane by the size of a batch, but the remains of a large load belong in bulk too.
        String lane = linesSeen > Lane.MAX_LIVE_BATCH ? Lane.BULK.routingKey() : null;
        Request request = Request.postLines(
                collectionPath + "/documents", lines.stream().map(Line::json).toList());
        JsonNode receipts = api.call(request.with("lane", lane)).path("results");
        patience.reachedServer();
        if (receipts.size() != lines.size()) {
            throw new CliException("The server gave " + receipts.size() + " receipts for " + lines.size()
                    + " documents. Check that LASTRO_URL names a Lastro API.");
        }
        List<Line> refused = new ArrayList<>();
        long retryAfter = 0;
        String reason = "";
        for (int i = 0; i < lines.size(); i++) {
            JsonNode receipt = receipts.path(i);
            JsonNode error = receipt.path("error");
            if (receipt.path("outcome").asString("").equals("refused")
                    && PASSING_REFUSALS.contains(error.path("code").asString(""))) {
                refused.add(lines.get(i));
                retryAfter = Math.max(retryAfter, receipt.path("retry_after").asLong(0));
                reason = error.path("code").asString().equals("queue_full")
                        ? "The lane is full."
                        : error.path("message").asString("The broker is unavailable.");
            } else {
                outcomes.follow(lines.get(i).origin(), receipt);
            }
        }
        if (!refused.isEmpty()) {
            outcomes.collectKnown();
            patience.backOff(reason, Duration.ofSeconds(retryAfter));
        }
        return refused;
    }
}
