package dev.lastro.server.api.documents;

import dev.lastro.index.key.Role;
import dev.lastro.protocol.Body;
import dev.lastro.protocol.DocumentKey;
import dev.lastro.protocol.Limits;
import dev.lastro.protocol.Version;
import dev.lastro.runtime.limits.LimitSettings;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.access.Requires;
import dev.lastro.server.api.collections.KnownCollections;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.enums.ParameterIn;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/collections/{collection}")
@Tag(name = "Documents")
class FileRoutes {

    private final WriteService writes;
    private final RequestBodyReader bodies;
    private final UploadSpooler spooler;
    private final KnownCollections collections;
    private final long largestFile;
    private final int largestInMessage;

    FileRoutes(
            WriteService writes,
            RequestBodyReader bodies,
            UploadSpooler spooler,
            KnownCollections collections,
            LimitSettings settings,
            Limits limits) {
        this.writes = writes;
        this.bodies = bodies;
        this.spooler = spooler;
        this.collections = collections;
        this.largestFile = settings.file().toBytes();
        this.largestInMessage = (int) Math.min(largestFile, limits.inlineFileBytes());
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
    ResponseEntity<ReceiptReply> putFile(
            Caller caller,
            @PathVariable String collection,
            @RequestParam(required = false) @Nullable String wait,
            @RequestParam(required = false) @Nullable String lane,
            HttpServletRequest request)
            throws IOException {
        WriteOptions options = WriteOptions.of(wait, lane);
        String name = collections.currentOrLastSeen(collection).name();
        DocumentKey key = new DocumentKey(name, caller.tenant(), DocumentPath.id(request));
        FileQuery query = new FileQuery(key.id(), request.getParameterMap());
        WriteResult result = receive(
                request, key, query.versionKind(), file -> writes.submitOne(caller, name, query.with(file), options));
        return ReceiptReply.alone(writes.awaitOne(result, options));
    }

    /** A body of unknown length is held in memory until it ends or proves too large for a message. */
    private WriteResult receive(
            HttpServletRequest request, DocumentKey key, Version.Kind kind, Function<Body, WriteResult> submit)
            throws IOException {
        long length = request.getContentLengthLong();
        if (length > largestFile) {
            throw RequestBodyReader.tooLarge(largestFile);
        }
        InputStream in = request.getInputStream();
        Function<InputStream, WriteResult> bySpool =
                bytes -> spooler.submit(new UploadSpooler.Upload(key, bytes, length, kind), submit);
        if (length > largestInMessage) {
            return bySpool.apply(in);
        }
        return bodies.readUntilOver(
                request,
                largestInMessage,
                start -> start.length <= largestInMessage
                        ? submit.apply(new Body.File(start))
                        : bySpool.apply(new SequenceInputStream(new ByteArrayInputStream(start), in)));
    }
}
