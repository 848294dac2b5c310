package dev.lastro.server.api.documents;

import dev.lastro.index.database.Page;
import dev.lastro.index.key.Role;
import dev.lastro.index.search.DocumentPassages;
import dev.lastro.index.search.DocumentPassages.StoredPassage;
import dev.lastro.index.search.Scope;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.access.Requires;
import dev.lastro.server.api.collections.KnownCollections;
import dev.lastro.server.api.http.PageSize;
import dev.lastro.server.api.http.Problem;
import dev.lastro.server.api.shedding.LoadShedder;
import dev.lastro.server.api.shedding.Priority;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.enums.ParameterIn;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Documents")
class PassageRoutes {

    private final KnownCollections collections;
    private final DocumentPassages passages;
    private final LoadShedder shedder;

    PassageRoutes(KnownCollections collections, DocumentPassages passages, LoadShedder shedder) {
        this.collections = collections;
        this.passages = passages;
        this.shedder = shedder;
    }

    @GetMapping("/v1/collections/{collection}/passages")
    @Requires(Role.READ)
    @Operation(
            summary = "A document's passages in order, if a search with the same groups could find them",
            parameters = @Parameter(name = "group", in = ParameterIn.QUERY, description = "Once for each group"))
    Page<StoredPassage> list(
            Caller caller,
            @PathVariable String collection,
            @RequestParam(name = "document_id", required = false) @Nullable String documentId,
            @RequestParam(required = false) @Nullable Integer cursor,
            @RequestParam(required = false) @Nullable Integer limit,
            HttpServletRequest request) {
        String id = Problem.required("document_id", documentId);
        // Bound as a list, a group whose name has a comma would become two others.
        String[] groups = request.getParameterValues("group");
        Scope scope = caller.scope(groups == null ? null : List.of(groups));
        int offset = Problem.inRange("cursor", cursor, 0, 0, Integer.MAX_VALUE);
        int size = PageSize.of(limit);
        List<StoredPassage> rows = shedder.run(
                Priority.SEARCH.of(caller),
                () -> passages.list(scope, collections.current(collection), id, offset, size + 1));
        return Page.of(rows, size, last -> Integer.toString(offset + size));
    }
}
