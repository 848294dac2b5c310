package dev.lastro.server.api.documents;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.lastro.index.receipt.IndexingUsage;
import dev.lastro.index.receipt.Receipt;
import dev.lastro.server.api.http.Problem;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;

/**
 * A receipt as the API shows it.
 *
 * @param outcome queued, indexed, unchanged, stale, deleted or failed; in a batch also refused
 * @param line in a batch, counted from 1
 * @param retryAfter seconds, on a refused line that may pass later
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
@Schema(name = "Receipt")
record ReceiptReply(
        @Nullable Integer line,
        @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable String id,
        @Nullable Long version,
        String outcome,
        @Nullable UUID writeId,
        @JsonUnwrapped @Nullable IndexingUsage effort,
        Receipt.@Nullable Cause error,
        @Nullable Long retryAfter) {

    record Results(List<ReceiptReply> results) {}

    /** The reply to a request of one write, whose refusal is that of the request. */
    static ResponseEntity<ReceiptReply> alone(WriteResult result) {
        return switch (result) {
            case WriteResult.Queued queued -> ResponseEntity.accepted().body(of(null, queued));
            case WriteResult.Known known -> ResponseEntity.ok(of(null, known));
            case WriteResult.Refused refusal -> throw refusal.problem();
        };
    }

    static ReceiptReply of(@Nullable Integer line, WriteResult result) {
        return switch (result) {
            case WriteResult.Queued queued ->
                new ReceiptReply(line, queued.id(), queued.version(), "queued", queued.writeId(), null, null, null);
            case WriteResult.Known(Receipt known) ->
                new ReceiptReply(
                        line,
                        known.key().id(),
                        known.version(),
                        known.outcome().label(),
                        known.writeId(),
                        known.effort(),
                        known.error(),
                        null);
            case WriteResult.Refused(String id, Problem problem) -> {
                String message = line == null ? problem.detail() : "line " + line + ": " + problem.detail();
                yield new ReceiptReply(
                        line,
                        id,
                        null,
                        "refused",
                        null,
                        null,
                        new Receipt.Cause(problem.code(), message),
                        problem.retryAfterSeconds());
            }
        };
    }
}
