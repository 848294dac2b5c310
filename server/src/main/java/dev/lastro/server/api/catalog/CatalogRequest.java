package dev.lastro.server.api.catalog;

import dev.lastro.index.catalog.CatalogEntry;
import dev.lastro.index.catalog.CatalogSource;
import dev.lastro.index.catalog.CatalogWriter;
import dev.lastro.index.document.ContentCleaner;
import dev.lastro.protocol.Content;
import dev.lastro.protocol.InvalidWriteException;
import dev.lastro.protocol.Limits;
import dev.lastro.protocol.Metadata;
import dev.lastro.protocol.Names;
import dev.lastro.server.api.http.Problem;
import dev.lastro.text.cleaning.Cleaner;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Sources and entries to add or replace, or to remove with {@code "delete": true}. */
record CatalogRequest(
        @Nullable List<SourceFields> sources, @Nullable List<EntryFields> entries) {

    record SourceFields(
            @Nullable String name,
            @Nullable String urlTemplate,
            @Nullable String language,
            @Nullable JsonNode metadata,
            @Nullable Boolean delete) {}

    /** An entry is about the document with its id in one tenant, or with {@code "*"} in every tenant. */
    record EntryFields(
            @Nullable String id,
            @Nullable String tenant,
            @Nullable String source,
            @Nullable String title,
            @Nullable JsonNode metadata,
            @Nullable Boolean delete) {}

    /**
     * Checks everything first, so that a request is applied whole or refused naming the item at fault.
     *
     * @param namedTenant the request's, for the entries that name none
     */
    CatalogWriter.Edit toEdit(Set<String> knownSources, @Nullable String namedTenant, Limits limits) {
        CatalogWriter.Edit edit =
                new CatalogWriter.Edit(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        each("sources", sources, source -> add(source, edit, limits));
        Set<String> names = new HashSet<>(knownSources);
        edit.sources().forEach(source -> names.add(source.name()));
        each("entries", entries, entry -> add(entry, namedTenant, names, edit, limits));
        return edit;
    }

    private static void add(SourceFields source, CatalogWriter.Edit edit, Limits limits) {
        String name = Problem.required("name", source.name());
        String template = source.urlTemplate();
        Content checked = checked(
                new Content("", null, template, metadata(source.metadata()), null, source.language(), name), limits);
        if (template != null && template.replace(CatalogSource.ID, "").contains("{")) {
            throw Problem.invalid("the only placeholder that \"url_template\" may have is " + CatalogSource.ID);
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
            throw Problem.invalid(
                    "name its \"tenant\", or one for all the entries in Lastro-Tenant; \"*\" shows it in every tenant");
        }
        CatalogEntry.Key key = new CatalogEntry.Key(
                tenant.equals(CatalogEntry.Key.EVERY_TENANT) ? tenant : Names.tenant(tenant),
                Names.check("id", Problem.required("id", entry.id()), limits.idBytes()));
        if (Objects.equals(entry.delete(), true)) {
            edit.removedEntries().add(key);
            return;
        }
        if (entry.source() != null && !sourceNames.contains(entry.source())) {
            throw Problem.invalid("the catalog has no source \"" + entry.source() + "\"; load the sources first");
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
            } catch (Problem | InvalidWriteException e) {
                throw Problem.invalid(list + "[" + i + "]: " + e.getMessage());
            }
        }
    }
}
