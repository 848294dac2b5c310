package dev.lastro.server.api.http.routes;

import dev.lastro.client.model.Items;
import dev.lastro.client.model.ModelSummary;
import dev.lastro.client.model.Role;
import dev.lastro.server.api.admin.CollectionService;
import dev.lastro.server.api.http.Requires;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Collections")
class ModelRoutes {

    private final CollectionService collections;

    ModelRoutes(CollectionService collections) {
        this.collections = collections;
    }

    @GetMapping("/v1/models")
    @Requires(Role.OBSERVE)
    @Operation(summary = "The embedding models that a collection or a rebuild may name")
    Items<ModelSummary> list() {
        return collections.models();
    }
}
