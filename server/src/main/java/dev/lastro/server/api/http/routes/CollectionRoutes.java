package dev.lastro.server.api.http.routes;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.client.model.CacheState;
import dev.lastro.client.model.CalibrationReply;
import dev.lastro.client.model.CalibrationRequest;
import dev.lastro.client.model.CatalogReply;
import dev.lastro.client.model.CatalogRequest;
import dev.lastro.client.model.CollectionReply;
import dev.lastro.client.model.CollectionRequest;
import dev.lastro.client.model.Items;
import dev.lastro.client.model.Role;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.admin.CatalogService;
import dev.lastro.server.api.admin.CollectionService;
import dev.lastro.server.api.answer.CacheService;
import dev.lastro.server.api.http.Requires;
import dev.lastro.server.api.status.LanguageAdvice;
import io.swagger.v3.oas.annotations.Operation;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/collections")
class CollectionRoutes {
    private final CollectionService collections;
    private final CatalogService catalogs;
    private final CacheService caches;
    private final LanguageAdvice advice;

    CollectionRoutes(
            CollectionService collections, CatalogService catalogs, CacheService caches, LanguageAdvice advice) {
        this.collections = collections;
        this.catalogs = catalogs;
        this.caches = caches;
        this.advice = advice;
    }

    @GetMapping
    @Requires(Role.OBSERVE)
    @Operation(summary = "List the collections", tags = "Collections")
    Items<CollectionReply> list() {
        return collections.list();
    }

    @GetMapping("/{collection}")
    @Requires(Role.OBSERVE)
    @Operation(summary = "A collection's settings and active generation", tags = "Collections")
    CollectionReply get(@PathVariable String collection) {
        return collections.get(collection);
    }

    @PutMapping("/{collection}")
    @Requires(Role.ADMIN)
    @Operation(summary = "Create a collection, or change its settings", tags = "Collections")
    CollectionReply put(
            @PathVariable String collection, @RequestBody(required = false) @Nullable CollectionRequest request) {
        return collections.put(
                collection,
                requireNonNullElse(request, CollectionRequest.builder().build()));
    }

    @DeleteMapping("/{collection}")
    @Requires(Role.ADMIN)
    @ResponseStatus(HttpStatus.ACCEPTED)
    @Operation(
            summary = "Delete a collection with all its documents. The default one is emptied, and stays",
            tags = "Collections")
    void delete(@PathVariable String collection) {
        collections.delete(collection);
    }

    @GetMapping("/{collection}/advice")
    @Requires(Role.WRITE)
    @Operation(
            summary = "What would make the search of this tenant's documents better, in sentences",
            tags = "Collections")
    Items<String> advice(Caller caller, @PathVariable String collection) {
        return advice.forTenant(caller, collection);
    }

    @GetMapping("/{collection}/catalog")
    @Requires(Role.OBSERVE)
    @Operation(summary = "The catalog's sources, and how many entries it has", tags = "Catalog")
    CatalogReply catalog(@PathVariable String collection) {
        return catalogs.get(collection);
    }

    @PostMapping("/{collection}/catalog")
    @Requires(Role.ADMIN)
    @Operation(
            summary = "Add, replace or remove sources and entries. Indexed documents follow in the background",
            tags = "Catalog")
    CatalogReply.Changed editCatalog(
            Caller caller, @PathVariable String collection, @RequestBody CatalogRequest request) {
        return catalogs.edit(caller, collection, request);
    }

    @DeleteMapping("/{collection}/catalog")
    @Requires(Role.ADMIN)
    @Operation(summary = "Empty the catalog", tags = "Catalog")
    CatalogReply.Changed clearCatalog(@PathVariable String collection) {
        return catalogs.clear(collection);
    }

    @GetMapping("/{collection}/cache")
    @Requires(Role.OBSERVE)
    @Operation(summary = "Whether the semantic cache is on, and at which threshold", tags = "Caches")
    CacheState cache(@PathVariable String collection) {
        return caches.state(collection);
    }

    @DeleteMapping("/{collection}/cache")
    @Requires(Role.ADMIN)
    @Operation(summary = "Forget the cached answers, of one tenant or of all", tags = "Caches")
    CacheState.Cleared clearCache(
            @PathVariable String collection, @RequestParam(required = false) @Nullable String tenant) {
        return caches.clear(collection, tenant);
    }

    @PostMapping("/{collection}/cache/calibration")
    @Requires(Role.ADMIN)
    @Operation(
            summary =
                    "Measure the semantic cache on labelled pairs; with enable, turn it on at the recommended threshold",
            tags = "Caches")
    CalibrationReply calibrate(@PathVariable String collection, @RequestBody CalibrationRequest request) {
        return caches.calibrate(collection, request);
    }

    @DeleteMapping("/{collection}/cache/calibration")
    @Requires(Role.ADMIN)
    @Operation(summary = "Turn the semantic cache off", tags = "Caches")
    CacheState disableSemanticCache(@PathVariable String collection) {
        return caches.disable(collection);
    }
}
