package dev.lastro.server.api.http.routes;

import dev.lastro.client.model.DocumentStatus;
import dev.lastro.client.model.Page;
import dev.lastro.client.model.Receipt;
import dev.lastro.client.model.Role;
import dev.lastro.client.model.StoredPassage;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.http.Requires;
import dev.lastro.server.api.write.DocumentService;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.enums.ParameterIn;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/collections/{collection}")
@Tag(name = "Documents")
class DocumentRoutes {
    private final DocumentService documents;

    DocumentRoutes(DocumentService documents) {
        this.documents = documents;
    }

    @GetMapping("/documents/{*id}")
    @Requires({Role.READ, Role.WRITE, Role.OBSERVE})
    @Operation(
            summary = "A document's state",
            parameters = @Parameter(name = "id", in = ParameterIn.PATH, required = true))
    DocumentStatus get(Caller caller, @PathVariable String collection, HttpServletRequest request) {
        return documents.get(caller, collection, RouteParameters.documentId(request));
    }

    @GetMapping("/documents")
    @Requires({Role.READ, Role.WRITE, Role.OBSERVE})
    @Operation(summary = "List documents' states in order of id")
    Page<DocumentStatus> list(
            Caller caller,
            @PathVariable String collection,
            @RequestParam(required = false) @Nullable String state,
            @RequestParam(defaultValue = "") String prefix,
            @RequestParam(defaultValue = "") String cursor,
            @RequestParam(required = false) @Nullable Integer limit) {
        return documents.list(caller, collection, state, prefix, cursor, limit);
    }

    @GetMapping("/passages")
    @Requires(Role.READ)
    @Operation(
            summary = "A document's passages in order, if a search with the same groups could find them",
            parameters = @Parameter(name = "group", in = ParameterIn.QUERY, description = "Once for each group"))
    Page<StoredPassage> passages(
            Caller caller,
            @PathVariable String collection,
            @RequestParam(name = "document_id", required = false) @Nullable String documentId,
            @RequestParam(required = false) @Nullable Integer cursor,
            @RequestParam(required = false) @Nullable Integer limit,
            HttpServletRequest request) {
        // Bound as a list, a group whose name has a comma would become two others.
        String[] groups = request.getParameterValues("group");
        return documents.passages(
                caller, collection, documentId, groups == null ? null : List.of(groups), cursor, limit);
    }

    @PostMapping("/receipts")
    @Requires(Role.WRITE)
    @Operation(summary = "The outcomes of earlier writes, as far as they are known. Kept for an hour")
    Receipt.Results receipts(
            Caller caller,
            @PathVariable String collection,
            @RequestParam(required = false) @Nullable String wait,
            @RequestBody Receipt.Lookup request) {
        return documents.receipts(caller, collection, request, RouteParameters.waitTime(wait));
    }
}
