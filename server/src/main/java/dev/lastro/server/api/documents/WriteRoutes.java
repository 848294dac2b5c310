package dev.lastro.server.api.documents;

import dev.lastro.index.document.Purger;
import dev.lastro.index.key.Role;
import dev.lastro.index.receipt.IndexingUsage;
import dev.lastro.index.receipt.Outcome;
import dev.lastro.index.receipt.Receipt;
import dev.lastro.protocol.Change;
import dev.lastro.protocol.DocumentKey;
import dev.lastro.protocol.Submission;
import dev.lastro.protocol.Version;
import dev.lastro.protocol.VersionClock;
import dev.lastro.runtime.limits.LimitSettings;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.access.Requires;
import dev.lastro.server.api.collections.KnownCollections;
import dev.lastro.server.api.http.Problem;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.enums.ParameterIn;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
@RequestMapping("/v1/collections/{collection}")
@Tag(name = "Documents")
class WriteRoutes {

    /** For the OpenAPI page. The protocol's own parser reads the body, so that HTTP and AMQP cannot disagree. */
    @Schema(name = "Document", requiredProperties = "text")
    record DocumentBody(
            String text,
            String title,
            String url,
            JsonNode metadata,
            List<String> groups,
            String language,
            String source,
            long version,
            Instant deliverBy) {}

    private final WriteService writes;
    private final RequestBodyReader bodies;
    private final KnownCollections collections;
    private final Purger purger;
    private final LimitSettings limits;
    private final VersionClock clock;

    WriteRoutes(
            WriteService writes,
            RequestBodyReader bodies,
            KnownCollections collections,
            Purger purger,
            LimitSettings limits,
            Clock clock) {
        this.writes = writes;
        this.bodies = bodies;
        this.collections = collections;
        this.purger = purger;
        this.limits = limits;
        this.clock = new VersionClock(clock);
    }

    @PutMapping("/documents/{*id}")
    @Requires(value = Role.WRITE, withoutDatabase = true)
    @Operation(
            summary = "Create or replace a document",
            parameters = @Parameter(name = "id", in = ParameterIn.PATH, required = true),
            requestBody =
                    @RequestBody(
                            content =
                                    @Content(
                                            mediaType = MediaType.APPLICATION_JSON_VALUE,
                                            schema = @Schema(implementation = DocumentBody.class))))
    ResponseEntity<ReceiptReply> put(
            Caller caller,
            @PathVariable String collection,
            @RequestParam(required = false) @Nullable String wait,
            @RequestParam(required = false) @Nullable String lane,
            HttpServletRequest request) {
        WriteOptions options = WriteOptions.of(wait, lane);
        String id = DocumentPath.id(request);
        WriteResult result = bodies.read(
                request,
                limits.message(),
                body -> writes.submitOne(caller, collection, Submission.parseBody(id, body), options));
        return ReceiptReply.alone(writes.awaitOne(result, options));
    }

    @DeleteMapping("/documents/{*id}")
    @Requires(value = Role.WRITE, withoutDatabase = true)
    @Operation(
            summary = "Delete a document. An admin's purge forgets its tombstone too",
            parameters = @Parameter(name = "id", in = ParameterIn.PATH, required = true))
    ResponseEntity<ReceiptReply> delete(
            Caller caller,
            @PathVariable String collection,
            @RequestParam(required = false) @Nullable Long version,
            @RequestParam(defaultValue = "false") boolean purge,
            @RequestParam(required = false) @Nullable String wait,
            @RequestParam(required = false) @Nullable String lane,
            HttpServletRequest request) {
        WriteOptions options = WriteOptions.of(wait, lane);
        String id = DocumentPath.id(request);
        if (purge) {
            return ReceiptReply.alone(purge(caller, new DocumentKey(collection, caller.tenant(), id)));
        }
        Submission deletion =
                new Submission(id, version == null ? null : Version.numbered(version), new Change.Delete());
        WriteResult result = writes.submitOne(caller, collection, deletion, options);
        return ReceiptReply.alone(writes.awaitOne(result, options));
    }

    /** Not a message, so that it works with a lane paused or full. */
    private WriteResult purge(Caller caller, DocumentKey key) {
        if (!caller.grant().allows(Role.ADMIN)) {
            throw Problem.forbidden("A purge needs a key with the role admin");
        }
        purger.purge(collections.current(key.collection()), key, clock.next());
        return new WriteResult.Known(new Receipt(null, key, 0, Outcome.DELETED, IndexingUsage.NONE, null));
    }
}
