package dev.lastro.server.api.http.routes;

import dev.lastro.client.model.Role;
import dev.lastro.client.model.SearchReply;
import dev.lastro.client.model.SearchRequest;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.http.Requires;
import dev.lastro.server.api.search.SearchService;
import io.swagger.v3.oas.annotations.Operation;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/collections/{collection}")
class SearchRoutes {
    private final SearchService searches;

    SearchRoutes(SearchService searches) {
        this.searches = searches;
    }

    @PostMapping("/search")
    @Requires(Role.READ)
    @Operation(
            summary = "Find the passages that best match a query, within the caller's tenant and groups",
            tags = "Search")
    SearchReply search(Caller caller, @PathVariable String collection, @RequestBody SearchRequest request) {
        return searches.search(caller, collection, request);
    }
}
