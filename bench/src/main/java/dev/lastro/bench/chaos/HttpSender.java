package dev.lastro.bench.chaos;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastro.bench.chaos.model.Event.Ack;
import dev.lastro.bench.chaos.model.GeneratedText;
import dev.lastro.bench.chaos.model.PlannedWrite;
import dev.lastro.bench.chaos.model.Request;
import dev.lastro.client.CollectionClient;
import dev.lastro.client.NoReplyException;
import dev.lastro.client.RequestRefusedException;
import dev.lastro.client.model.Receipt;
import dev.lastro.client.model.WriteOptions;
import dev.lastro.client.model.WriteRequest;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Sends a request's writes to the API, once: a retry would hide the loss of the first try. */
record HttpSender(ChaosStack stack) {
    private static final Duration TIMEOUT = Duration.ofSeconds(8);
    private static final Duration WAIT = Duration.ofSeconds(2);

    List<Acknowledgement> send(Request request) {
        List<PlannedWrite> writes = request.writes();
        try {
            List<Receipt> receipts = call(request);
            return IntStream.range(0, writes.size())
                    .mapToObj(i -> read(receipts.get(i), writes.get(i)))
                    .toList();
        } catch (NoReplyException e) {
            return Collections.nCopies(
                    writes.size(),
                    new Acknowledgement(e.mayHaveArrived() ? Ack.UNKNOWN : Ack.REFUSED, Traffic.NO_REPLY));
        } catch (RequestRefusedException e) {
            return Collections.nCopies(writes.size(), read(e.problem().code(), e.problem()));
        }
    }

    private List<Receipt> call(Request request) {
        CollectionClient collection =
                stack.as(request.tenant()).withTimeout(TIMEOUT).collection(ChaosStack.COLLECTION);
        WriteOptions options = request.waits() ? WriteOptions.waiting(WAIT) : WriteOptions.DEFAULT;
        List<WriteRequest> writes =
                request.writes().stream().map(HttpSender::requestOf).toList();
        return writes.size() > 1
                ? collection.writeAll(writes, options)
                : List.of(collection.write(writes.getFirst(), options));
    }

    private static WriteRequest requestOf(PlannedWrite write) {
        String id = write.key().id();
        Long version = write.stated();
        if (write.deletes()) {
            return version == null ? WriteRequest.delete(id) : WriteRequest.delete(id, version);
        }
        WriteRequest.Builder upsert = WriteRequest.upsert(id).metadata(write.metadata());
        Optional.ofNullable(version).ifPresent(upsert::version);
        Optional.ofNullable(write.groups()).ifPresent(upsert::groups);
        String text = GeneratedText.textOf(write);
        return (write.sentAsFile() ? upsert.file(text.getBytes(UTF_8)) : upsert.text(text)).build();
    }

    private static Acknowledgement read(Receipt receipt, PlannedWrite write) {
        String code = receipt.error() == null ? "" : receipt.error().code();
        String word = receipt.outcome() == Receipt.WriteStatus.REFUSED
                ? code
                : receipt.outcome().label();
        // The delete before it may still be in a lane, and will revive it.
        boolean early = word.equals("stale") || code.equals("version_conflict");
        return early && write.versioning() == PlannedWrite.Versioning.RESTARTING
                ? new Acknowledgement(Ack.QUEUED, word)
                : read(word, receipt);
    }

    /** The word is an outcome, or the code of a refusal. */
    private static Acknowledgement read(String word, Object reply) {
        return switch (word) {
            case "indexed", "unchanged", "stale", "deleted" -> new Acknowledgement(Ack.SETTLED, word);
            case "queued" -> new Acknowledgement(Ack.QUEUED, word);
            case "queue_full", "overloaded", "database_unavailable" -> new Acknowledgement(Ack.REFUSED, word);
            case "broker_unavailable", "timeout", "contention" -> new Acknowledgement(Ack.UNKNOWN, word);
            default -> new Acknowledgement(Ack.WRONG, reply.toString());
        };
    }
}
