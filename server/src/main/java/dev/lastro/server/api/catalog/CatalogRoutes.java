package dev.lastro.server.api.catalog;

import dev.lastro.index.catalog.CatalogReader;
import dev.lastro.index.catalog.CatalogSource;
import dev.lastro.index.catalog.CatalogWriter;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.key.Role;
import dev.lastro.protocol.Limits;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.access.Requires;
import dev.lastro.server.api.collections.KnownCollections;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
@RequestMapping("/v1/collections/{collection}/catalog")
@Tag(name = "Catalog")
class CatalogRoutes {

    record Changed(int changed) {}

    record SourceReply(
            String name,
            @Nullable String urlTemplate,
            @Nullable String language,
            JsonNode metadata) {}

    record CatalogReply(int revision, long entries, List<SourceReply> sources) {}

    private final KnownCollections collections;
    private final CatalogReader reader;
    private final CatalogWriter writer;
    private final Limits limits;

    CatalogRoutes(KnownCollections collections, CatalogReader reader, CatalogWriter writer, Limits limits) {
        this.collections = collections;
        this.reader = reader;
        this.writer = writer;
        this.limits = limits;
    }

    @GetMapping
    @Requires(Role.OBSERVE)
    @Operation(summary = "The catalog's sources, and how many entries it has")
    CatalogReply get(@PathVariable String collection) {
        CollectionView view = collections.current(collection);
        List<SourceReply> sources = reader.sources(view.id()).stream()
                .map(source -> new SourceReply(
                        source.name(),
                        source.urlTemplate(),
                        source.language(),
                        source.metadata().tree()))
                .toList();
        return new CatalogReply(view.catalogRevision(), reader.countEntries(view.id()), sources);
    }

    @PostMapping
    @Requires(Role.ADMIN)
    @Operation(summary = "Add, replace or remove sources and entries. Indexed documents follow in the background")
    Changed edit(Caller caller, @PathVariable String collection, @RequestBody CatalogRequest request) {
        Set<String> known = reader.sources(collections.current(collection).id()).stream()
                .map(CatalogSource::name)
                .collect(Collectors.toSet());
        return new Changed(writer.apply(collection, request.toEdit(known, caller.namedTenant(), limits)));
    }

    @DeleteMapping
    @Requires(Role.ADMIN)
    @Operation(summary = "Empty the catalog")
    Changed clear(@PathVariable String collection) {
        return new Changed(writer.clear(collections.current(collection).name()));
    }
}
