package dev.lastro.client.model;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A document to create, replace or delete. An upsert replaces the whole of an earlier version: a field left out is removed. */
@SuppressWarnings("ArrayRecordComponent") // A file is too large to copy.
public record WriteRequest(
        String id,
        @Nullable Boolean delete,
        @Nullable Long version,
        @Nullable String text,
        byte @Nullable [] file,
        @Nullable String title,
        @Nullable String url,
        @Nullable JsonNode metadata,
        @Nullable List<String> groups,
        @Nullable String language,
        @Nullable String source,
        @Nullable Instant deliverBy) {

    public static Builder upsert(String id) {
        return new Builder(requireNonNull(id, "id"));
    }

    /** Ends the document, whatever its version. A later upsert starts it afresh. */
    public static WriteRequest delete(String id) {
        return deletion(id, null);
    }

    /** Deletes the document unless it has a higher version. */
    public static WriteRequest delete(String id, long version) {
        return deletion(id, version);
    }

    private static WriteRequest deletion(String id, @Nullable Long version) {
        return new WriteRequest(
                requireNonNull(id, "id"), true, version, null, null, null, null, null, null, null, null, null);
    }

    /** Leaves the content out, since it may be personal and this may reach a log. */
    @Override
    public String toString() {
        return "WriteRequest[" + id + "]";
    }

    /** Only the text, or a file in its place, is required. */
    public static final class Builder {
        private final String id;
        private @Nullable Long version;
        private @Nullable String text;
        private byte @Nullable [] file;
        private @Nullable String title;
        private @Nullable String url;
        private @Nullable JsonNode metadata;
        private @Nullable List<String> groups;
        private @Nullable String language;
        private @Nullable String source;
        private @Nullable Instant deliverBy;

        private Builder(String id) {
            this.id = id;
        }

        /** From 0 up; the highest wins. Give a version to every upsert of a document, or to none. */
        public Builder version(long version) {
            this.version = version;
            return this;
        }

        /** Plain text or Markdown. */
        public Builder text(String text) {
            this.text = text;
            return this;
        }

        /** A file's bytes, in place of the text. One over 8 MiB has to be uploaded from its path. */
        public Builder file(byte[] file) {
            this.file = file;
            return this;
        }

        public Builder title(String title) {
            this.title = title;
            return this;
        }

        public Builder url(String url) {
            this.url = url;
            return this;
        }

        /** The fields that filters can name. */
        public Builder metadata(Map<String, ?> metadata) {
            this.metadata = Trees.of(metadata);
            return this;
        }

        /** Who may find it. Without groups, its whole tenant may; an empty list is refused. */
        public Builder groups(Collection<String> groups) {
            this.groups = List.copyOf(groups);
            return this;
        }

        /** Such as {@code portuguese}. By default, the collection's. */
        public Builder language(String language) {
            this.language = language;
            return this;
        }

        /** The name of a source in the collection's catalog. */
        public Builder source(String source) {
            this.source = source;
            return this;
        }

        /** A write that still waits at this time fails as {@code overdue}. */
        public Builder deliverBy(Instant deliverBy) {
            this.deliverBy = deliverBy;
            return this;
        }

        public WriteRequest build() {
            return new WriteRequest(
                    id, null, version, text, file, title, url, metadata, groups, language, source, deliverBy);
        }
    }
}
