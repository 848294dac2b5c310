package dev.lastro.server.api.http.routes;

import dev.lastro.client.model.DeletionRequest;
import dev.lastro.client.model.Role;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.http.ReplySender;
import dev.lastro.server.api.http.Requires;
import dev.lastro.server.api.http.StreamedReply;
import dev.lastro.server.api.write.DeletionService;
import dev.lastro.server.api.write.ExportService;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/collections/{collection}")
@Tag(name = "Documents")
class BulkRoutes {

    private final DeletionService deletions;
    private final ExportService exports;
    private final ReplySender sender;

    BulkRoutes(DeletionService deletions, ExportService exports, ReplySender sender) {
        this.deletions = deletions;
        this.exports = exports;
        this.sender = sender;
    }

    @PostMapping("/deletions")
    @Requires(Role.WRITE)
    @Operation(summary = "Delete the documents with a prefix, or that match a filter. A dry run only counts them")
    DeletionRequest.Deleted delete(
            Caller caller, @PathVariable String collection, @RequestBody DeletionRequest request) {
        return deletions.delete(caller, collection, request);
    }

    @GetMapping("/export")
    @Requires(Role.READ)
    @Operation(summary = "The tenant's documents, as NDJSON that the batch route takes back")
    void export(Caller caller, @PathVariable String collection, HttpServletResponse response) {
        StreamedReply reply = new StreamedReply(response, sender, MediaType.APPLICATION_NDJSON_VALUE);
        reply.serve(() -> exports.export(caller, collection, reply::send));
    }
}
