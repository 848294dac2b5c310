package dev.lastro.cli.ingest;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lastro.client.CollectionClient;
import dev.lastro.client.LastroException;
import dev.lastro.client.NoReplyException;
import dev.lastro.client.RequestRefusedException;
import dev.lastro.client.UnexpectedReplyException;
import dev.lastro.client.model.Receipt;
import dev.lastro.client.model.WriteError;
import dev.lastro.client.model.WriteOptions;
import dev.lastro.protocol.Lane;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;

/**
 * Sends lines in batches, ahead of the workers. A batch holds an id at most once, and is wholly accepted before the
 * next is sent, so sending a refused line again can never carry it past a later line with its id.
 */
final class Sender implements Destination {

    private static final int BAD_REQUEST = 400;
    private static final int TOO_LARGE = 413;
    private static final int BATCH_LINES = 200;
    private static final int BATCH_BYTES = 4 << 20;
    private static final Set<String> PASSING_REFUSALS = Set.of("queue_full", "broker_unavailable", "contention");

    /** A pipe that is empty for this long has a slow writer, who should not have to fill a batch. */
    private static final Duration PIPE_IS_IDLE = Duration.ofMillis(200);

    private final CollectionClient collection;

    private final IndexedDocuments indexed;
    private final ReceiptPoller poller;
    private final RetryPolicy retries;
    private final Summary summary;
    private final Map<String, Destination.Line> batch = new LinkedHashMap<>();
    private long batchBytes;
    private long linesSeen;

    Sender(
            CollectionClient collection,
            IngestSettings settings,
            IndexedDocuments indexed,
            RetryPolicy retries,
            Summary summary) {
        this.collection = collection;

        this.indexed = indexed;
        this.poller = new ReceiptPoller(collection, settings, retries, summary);
        this.retries = retries;
        this.summary = summary;
    }

    @Override
    public void add(Destination.Line line) {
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
        IndexedDocuments.Held held = indexed.find(upload.id()).orElse(null);
        if (held != null && held.isCurrent(upload.fingerprint(), /* isFile= */ true)) {
            summary.warned(upload.origin(), held.warnings());
            summary.unchanged(upload.origin());
        } else {
            deliver(upload);
            poller.keepUp();
        }
    }

    @Override
    public void finish() {
        flush();
        poller.collectUntil(() -> false);
    }

    /** Sends what is held, and collects outcomes. */
    @Override
    public void catchUpUntil(BooleanSupplier moreInput) {
        if (!RetryPolicy.comesTrue(moreInput, PIPE_IS_IDLE)) {
            flush();
            poller.collectUntil(moreInput);
        }
    }

    private void flush() {
        List<Destination.Line> lines = List.copyOf(batch.values());
        batch.clear();
        batchBytes = 0;
        if (!lines.isEmpty()) {
            retries.renew();
            deliver(lines);
            poller.keepUp();
        }
    }

    private void deliver(Upload upload) throws IOException {
        while (true) {
            try {
                poller.follow(
                        upload.origin(), collection.upload(upload.request(), upload.file(), WriteOptions.DEFAULT));
                return;
            } catch (LastroException e) {
                if (statusOf(e) == TOO_LARGE || statusOf(e) == BAD_REQUEST) {
                    summary.failed(
                            upload.origin(),
                            statusOf(e) == TOO_LARGE ? "too_large" : "invalid",
                            String.valueOf(e.getMessage()));
                    return;
                }
                retries.tolerate(e);
            }
        }
    }

    private void deliver(List<Destination.Line> lines) {
        List<Destination.Line> unsent = lines;
        while (!unsent.isEmpty()) {
            try {
                unsent = attempt(unsent);
            } catch (LastroException e) {
                if (statusOf(e) == TOO_LARGE) {
                    deliverHalves(unsent, e);
                    return;
                }
                retries.tolerate(e);
            }
        }
    }

    /** The server, or a proxy before it, may have a lower limit than the default. */
    private void deliverHalves(List<Destination.Line> lines, LastroException refusal) {
        if (lines.size() == 1) {
            summary.failed(lines.getFirst().origin(), "too_large", String.valueOf(refusal.getMessage()));
            return;
        }
        deliver(lines.subList(0, lines.size() / 2));
        deliver(lines.subList(lines.size() / 2, lines.size()));
    }

    /** Returns the lines to send again, after waiting as long as the server asked. */
    private List<Destination.Line> attempt(List<Destination.Line> lines) {
        // The server picks a lane by the size of a batch, but the remains of a large load belong in bulk too.
        WriteOptions options = new WriteOptions(Duration.ZERO, linesSeen > Lane.MAX_LIVE_BATCH);
        List<Receipt> receipts =
                collection.writeLines(lines.stream().map(Destination.Line::json).toList(), options);
        retries.reachedServer();
        List<Destination.Line> refused = new ArrayList<>();
        long retryAfter = 0;
        String reason = "";
        for (int i = 0; i < lines.size(); i++) {
            Receipt receipt = receipts.get(i);
            WriteError error = receipt.error();
            if (receipt.outcome() == Receipt.WriteStatus.REFUSED
                    && error != null
                    && PASSING_REFUSALS.contains(error.code())) {
                refused.add(lines.get(i));
                retryAfter = Math.max(retryAfter, requireNonNullElse(receipt.retryAfter(), 0L));
                reason = error.code().equals("queue_full") ? "The lane is full." : error.message();
            } else {
                poller.follow(lines.get(i).origin(), receipt);
            }
        }
        if (!refused.isEmpty()) {
            poller.collectKnown();
            retries.backOff(reason, Duration.ofSeconds(retryAfter));
        }
        return refused;
    }

    /** A proxy refuses by status alone, with no code of Lastro's. */
    private static int statusOf(LastroException failure) {
        return switch (failure) {
            case RequestRefusedException refused -> refused.status();
            case UnexpectedReplyException foreign -> foreign.response().status();
            case NoReplyException lost -> 0;
        };
    }
}
