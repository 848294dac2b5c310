package dev.lastro.client.model;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Sources and entries to add or replace, or to remove with {@code delete}. It is applied whole or not at all. */
public record CatalogRequest(
        @Nullable List<SourceFields> sources, @Nullable List<EntryFields> entries) {
    /** What the documents of one source are given. In the template, {@code {id}} stands for a document's id. */
    public record SourceFields(
            @Nullable String name,
            @Nullable String urlTemplate,
            @Nullable String language,
            @Nullable JsonNode metadata,
            @Nullable Boolean delete) {
        public static SourceFields named(String name) {
            return new SourceFields(name, null, null, null, null);
        }

        public SourceFields withUrlTemplate(String other) {
            return new SourceFields(name, other, language, metadata, delete);
        }

        public SourceFields withLanguage(String other) {
            return new SourceFields(name, urlTemplate, other, metadata, delete);
        }

        public SourceFields withMetadata(Map<String, ?> other) {
            return new SourceFields(name, urlTemplate, language, Trees.of(other), delete);
        }

        public SourceFields asDeletion() {
            return new SourceFields(name, null, null, null, true);
        }
    }

    /** What the document with this id is given, in one tenant or, with {@code *}, in every tenant. */
    public record EntryFields(
            @Nullable String id,
            @Nullable String tenant,
            @Nullable String source,
            @Nullable String title,
            @Nullable JsonNode metadata,
            @Nullable Boolean delete) {
        public static EntryFields of(String tenant, String id) {
            return new EntryFields(id, tenant, null, null, null, null);
        }

        public EntryFields withSource(String other) {
            return new EntryFields(id, tenant, other, title, metadata, delete);
        }

        public EntryFields withTitle(String other) {
            return new EntryFields(id, tenant, source, other, metadata, delete);
        }

        public EntryFields withMetadata(Map<String, ?> other) {
            return new EntryFields(id, tenant, source, title, Trees.of(other), delete);
        }

        public EntryFields asDeletion() {
            return new EntryFields(id, tenant, null, null, null, true);
        }
    }

    public static CatalogRequest of(List<SourceFields> sources, List<EntryFields> entries) {
        return new CatalogRequest(sources, entries);
    }
}
