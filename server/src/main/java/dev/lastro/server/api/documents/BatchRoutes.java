package dev.lastro.server.api.documents;

import dev.lastro.index.key.Role;
import dev.lastro.protocol.InvalidWriteException;
import dev.lastro.protocol.Submission;
import dev.lastro.runtime.limits.LimitSettings;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.access.Requires;
import dev.lastro.server.api.http.Problem;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/collections/{collection}")
@Tag(name = "Documents")
class BatchRoutes {

    private final WriteService writes;
    private final RequestBodyReader bodies;
    private final RefusedWrites refused;
    private final LimitSettings limits;

    BatchRoutes(WriteService writes, RequestBodyReader bodies, RefusedWrites refused, LimitSettings limits) {
        this.writes = writes;
        this.bodies = bodies;
        this.refused = refused;
        this.limits = limits;
    }

    @PostMapping("/documents")
    @Requires(value = Role.WRITE, withoutDatabase = true)
    @Operation(
            summary = "Send a batch: on each line a document with its id, or an id with \"delete\": true",
            requestBody =
                    @RequestBody(
                            content =
                                    @Content(
                                            mediaType = MediaType.APPLICATION_NDJSON_VALUE,
                                            schema = @Schema(type = "string"))))
    ReceiptReply.Results batch(
            Caller caller,
            @PathVariable String collection,
            @RequestParam(required = false) @Nullable String wait,
            @RequestParam(required = false) @Nullable String lane,
            HttpServletRequest request) {
        WriteOptions options = WriteOptions.of(wait, lane);
        SortedMap<Integer, WriteResult> byLine =
                bodies.read(request, limits.batch(), body -> submitLines(caller, collection, body, options));
        Iterator<Integer> numbers = byLine.keySet().iterator();
        List<ReceiptReply> results = new ArrayList<>();
        for (WriteResult result : writes.await(List.copyOf(byLine.values()), options)) {
            results.add(ReceiptReply.of(numbers.next(), result));
            if (result instanceof WriteResult.Refused refusal) {
                refused.count(refusal.problem());
            }
        }
        return new ReceiptReply.Results(results);
    }

    private SortedMap<Integer, WriteResult> submitLines(
            Caller caller, String collection, byte[] body, WriteOptions options) {
        List<BatchLine> lines = BatchLine.split(body, limits.batchLines());
        SortedMap<Integer, WriteResult> results = new TreeMap<>();
        SortedMap<Integer, Submission> readable = new TreeMap<>();
        for (BatchLine line : lines) {
            try {
                readable.put(line.number(), Submission.parseLine(line.of(body)));
            } catch (InvalidWriteException e) {
                results.put(
                        line.number(),
                        new WriteResult.Refused(Submission.idOf(line.of(body)).orElse(null), Problem.of(e)));
            }
        }
        Iterator<WriteResult> submitted = writes.submit(
                        caller, collection, List.copyOf(readable.values()), lines.size(), options)
                .iterator();
        readable.keySet().forEach(number -> results.put(number, submitted.next()));
        return results;
    }
}
