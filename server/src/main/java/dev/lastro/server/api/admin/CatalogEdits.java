package dev.lastro.server.api.admin;

import dev.lastro.client.model.CatalogRequest;
import dev.lastro.client.model.CatalogRequest.EntryFields;
import dev.lastro.client.model.CatalogRequest.SourceFields;
import dev.lastro.index.catalog.CatalogEntry;
import dev.lastro.index.catalog.CatalogSource;
import dev.lastro.index.catalog.CatalogWriter;
import dev.lastro.index.document.ContentCleaner;
import dev.lastro.protocol.Content;
import dev.lastro.protocol.InvalidWriteException;
import dev.lastro.protocol.Limits;
import dev.lastro.protocol.Metadata;
import dev.lastro.protocol.Names;
import dev.lastro.server.api.error.ApiException;
import dev.lastro.server.api.error.Validation;
import dev.lastro.text.cleaning.Cleaner;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Checks a request to edit a catalog, and turns it into the edit. */
final class CatalogEdits {
    private CatalogEdits() {}

    /**
     * Checks everything first, so that a request is applied whole or refused naming the item at fault.
     *
     * @param namedTenant the request's, for the entries that name none
     */
    static CatalogWriter.Edit of(
            CatalogRequest request, Set<String> knownSources, @Nullable String namedTenant, Limits limits) {
        CatalogWriter.Edit edit =
                new CatalogWriter.Edit(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        each("sources", request.sources(), source -> add(source, edit, limits));
        Set<String> names = new HashSet<>(knownSources);
        edit.sources().forEach(source -> names.add(source.name()));
        each("entries", request.entries(), entry -> add(entry, namedTenant, names, edit, limits));
        return edit;
    }

    private static void add(SourceFields source, CatalogWriter.Edit edit, Limits limits) {
        String name = Validation.required("name", source.name());
        String template = source.urlTemplate();
        Content checked = checked(
                new Content("", null, template, metadata(source.metadata()), null, source.language(), name), limits);
        if (template != null && template.replace(CatalogSource.ID, "").contains("{")) {
            throw ApiException.invalid("the only placeholder that \"url_template\" may have is " + CatalogSource.ID);
        }
        if (Objects.equals(source.delete(), true)) {
            edit.removedSources().add(name);
        } else {
            edit.sources().add(new CatalogSource(name, template, source.language(), checked.metadata()));
        }
    }

    private static void add(
            EntryFields entry,
            @Nullable String namedTenant,
            Set<String> sourceNames,
            CatalogWriter.Edit edit,
            Limits limits) {
        String tenant = entry.tenant() != null ? entry.tenant() : namedTenant;
        if (tenant == null) {
            throw ApiException.invalid(
                    "name its \"tenant\", or one for all the entries in Lastro-Tenant; \"*\" shows it in every tenant");
        }
        CatalogEntry.Key key = new CatalogEntry.Key(
                tenant.equals(CatalogEntry.Key.EVERY_TENANT) ? tenant : Names.tenant(tenant),
                Names.check("id", Validation.required("id", entry.id()), limits.idBytes()));
        if (Objects.equals(entry.delete(), true)) {
            edit.removedEntries().add(key);
            return;
        }
        if (entry.source() != null && !sourceNames.contains(entry.source())) {
            throw ApiException.invalid("the catalog has no source \"" + entry.source() + "\"; load the sources first");
        }
        String title = entry.title() == null ? null : Cleaner.clean(entry.title());
        Content checked =
                checked(new Content("", title, null, metadata(entry.metadata()), null, null, entry.source()), limits);
        edit.entries().add(new CatalogEntry(key, entry.source(), title, checked.metadata()));
    }

    /** Catalog values end up in documents, so they are held to a document's rules. */
    private static Content checked(Content content, Limits limits) {
        limits.check(content.metadata());
        return content;
    }

    private static Metadata metadata(@Nullable JsonNode fields) {
        return fields == null || fields.isNull() ? Metadata.EMPTY : Metadata.of(ContentCleaner.clean(fields));
    }

    private static <T> void each(String list, @Nullable List<T> items, Consumer<T> action) {
        for (int i = 0; items != null && i < items.size(); i++) {
            try {
                action.accept(items.get(i));
            } catch (ApiException | InvalidWriteException e) {
                throw ApiException.invalid(list + "[" + i + "]: " + e.getMessage());
            }
        }
    }
}
