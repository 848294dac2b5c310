package dev.lastro.server.api.admin;

import dev.lastro.client.model.CatalogReply;
import dev.lastro.client.model.CatalogReply.Changed;
import dev.lastro.client.model.CatalogReply.SourceReply;
import dev.lastro.client.model.CatalogRequest;
import dev.lastro.index.catalog.CatalogReader;
import dev.lastro.index.catalog.CatalogSource;
import dev.lastro.index.catalog.CatalogWriter;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.protocol.Limits;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.collections.KnownCollections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.stereotype.Service;

/** Shows and edits a collection's catalog. */
@Service
public class CatalogService {

    private final KnownCollections collections;
    private final CatalogReader reader;
    private final CatalogWriter writer;
    private final Limits limits;

    CatalogService(KnownCollections collections, CatalogReader reader, CatalogWriter writer, Limits limits) {
        this.collections = collections;
        this.reader = reader;
        this.writer = writer;
        this.limits = limits;
    }

    public CatalogReply get(String collection) {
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

    public Changed edit(Caller caller, String collection, CatalogRequest request) {
        Set<String> known = reader.sources(collections.current(collection).id()).stream()
                .map(CatalogSource::name)
                .collect(Collectors.toSet());
        return new Changed(writer.apply(collection, CatalogEdits.of(request, known, caller.namedTenant(), limits)));
    }

    public Changed clear(String collection) {
        return new Changed(writer.clear(collections.current(collection).name()));
    }
}
