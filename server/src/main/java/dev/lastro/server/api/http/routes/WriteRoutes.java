package dev.lastro.server.api.http.routes;

import dev.lastro.client.model.Receipt;
import dev.lastro.client.model.Role;
import dev.lastro.client.model.WriteOptions;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.error.ApiException;
import dev.lastro.server.api.http.Requires;
import dev.lastro.server.api.write.BatchService;
import dev.lastro.server.api.write.FileService;
import dev.lastro.server.api.write.RequestContent;
import dev.lastro.server.api.write.WriteService;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.enums.ParameterIn;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
@RequestMapping("/v1/collections/{collection}")
@Tag(name = "Documents")
class WriteRoutes {
    /** Only for the OpenAPI page. */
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
    private final BatchService batches;
    private final FileService files;

    WriteRoutes(WriteService writes, BatchService batches, FileService files) {
        this.writes = writes;
        this.batches = batches;
        this.files = files;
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
    ResponseEntity<Receipt> put(
            Caller caller,
            @PathVariable String collection,
            @RequestParam(required = false) @Nullable String wait,
            @RequestParam(required = false) @Nullable String lane,
            HttpServletRequest request)
            throws IOException {
        return reply(writes.upsert(
                caller,
                collection,
                RouteParameters.documentId(request),
                contentOf(request),
                RouteParameters.writeOptions(wait, lane)));
    }

    @DeleteMapping("/documents/{*id}")
    @Requires(value = Role.WRITE, withoutDatabase = true)
    @Operation(
            summary = "Delete a document. An admin's purge forgets its tombstone too",
            parameters = @Parameter(name = "id", in = ParameterIn.PATH, required = true))
    ResponseEntity<Receipt> delete(
            Caller caller,
            @PathVariable String collection,
            @RequestParam(required = false) @Nullable Long version,
            @RequestParam(defaultValue = "false") boolean purge,
            @RequestParam(required = false) @Nullable String wait,
            @RequestParam(required = false) @Nullable String lane,
            HttpServletRequest request) {
        WriteOptions options = RouteParameters.writeOptions(wait, lane);
        String id = RouteParameters.documentId(request);
        if (purge && version != null) {
            throw ApiException.invalid("A purge removes the document whatever its version; leave \"version\" out");
        }
        return reply(
                purge ? writes.purge(caller, collection, id) : writes.delete(caller, collection, id, version, options));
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
    Receipt.Results batch(
            Caller caller,
            @PathVariable String collection,
            @RequestParam(required = false) @Nullable String wait,
            @RequestParam(required = false) @Nullable String lane,
            HttpServletRequest request)
            throws IOException {
        return batches.write(caller, collection, contentOf(request), RouteParameters.writeOptions(wait, lane));
    }

    @PutMapping("/files/{*id}")
    @Requires(value = Role.WRITE, withoutDatabase = true)
    @Operation(
            summary = "Create or replace a document from a file",
            parameters = {
                @Parameter(name = "id", in = ParameterIn.PATH, required = true),
                @Parameter(name = "title", in = ParameterIn.QUERY),
                @Parameter(name = "url", in = ParameterIn.QUERY),
                @Parameter(name = "metadata", in = ParameterIn.QUERY, description = "A JSON object"),
                @Parameter(name = "groups", in = ParameterIn.QUERY, description = "With commas, or a JSON array"),
                @Parameter(name = "language", in = ParameterIn.QUERY),
                @Parameter(name = "source", in = ParameterIn.QUERY),
                @Parameter(name = "version", in = ParameterIn.QUERY),
                @Parameter(name = "deliver_by", in = ParameterIn.QUERY)
            },
            requestBody =
                    @RequestBody(
                            content =
                                    @Content(
                                            mediaType = MediaType.APPLICATION_OCTET_STREAM_VALUE,
                                            schema = @Schema(type = "string", format = "binary"))))
    ResponseEntity<Receipt> putFile(
            Caller caller,
            @PathVariable String collection,
            @RequestParam(required = false) @Nullable String wait,
            @RequestParam(required = false) @Nullable String lane,
            HttpServletRequest request)
            throws IOException {
        return reply(files.upload(
                caller,
                collection,
                RouteParameters.documentId(request),
                request.getParameterMap(),
                contentOf(request),
                RouteParameters.writeOptions(wait, lane)));
    }

    private static RequestContent contentOf(HttpServletRequest request) throws IOException {
        return new RequestContent(request.getInputStream(), request.getContentLengthLong());
    }

    private static ResponseEntity<Receipt> reply(Receipt receipt) {
        return ResponseEntity.status(
                        receipt.outcome() == Receipt.WriteStatus.QUEUED ? HttpStatus.ACCEPTED : HttpStatus.OK)
                .body(receipt);
    }
}
