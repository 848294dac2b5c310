package dev.lastro.producer;

import static java.util.Objects.requireNonNull;

import dev.lastro.protocol.Body;
import dev.lastro.protocol.Change;
import dev.lastro.protocol.Content;
import dev.lastro.protocol.InvalidWriteException;
import dev.lastro.protocol.Metadata;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A document to create or replace. It replaces the whole of an earlier version: a field left out is removed. */
public final class Document implements Publishable {

    private final String id;
    private final @Nullable String collection;
    private final @Nullable String tenant;
    private final @Nullable Long version;
    private final @Nullable Body body;
    private final @Nullable String title;
    private final @Nullable String url;
    private final Map<String, ?> metadata;
    private final @Nullable List<String> groups;
    private final @Nullable String language;
    private final @Nullable String source;
    private final @Nullable Instant deliverBy;
    private final boolean bulk;

    private Document(Builder builder) {
        id = builder.id;
        collection = builder.collection;
        tenant = builder.tenant;
        version = builder.version;
        body = builder.body;
        title = builder.title;
        url = builder.url;
        metadata = new LinkedHashMap<>(builder.metadata);
        groups = builder.groups;
        language = builder.language;
        source = builder.source;
        deliverBy = builder.deliverBy;
        bulk = builder.bulk;
    }

    public static Builder builder(String id) {
        return new Builder(requireNonNull(id, "id"));
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public @Nullable String collection() {
        return collection;
    }

    @Override
    public @Nullable String tenant() {
        return tenant;
    }

    @Override
    public @Nullable Long version() {
        return version;
    }

    boolean bulk() {
        return bulk;
    }

    Change change() {
        if (body == null) {
            throw new InvalidWriteException("\"text\" is required");
        }
        return new Change.Upsert(
                new Content(body, title, url, Metadata.of(metadata), groups, language, source), deliverBy);
    }

    /** Leaves the content out, since it may be personal and this may reach a log. */
    @Override
    public String toString() {
        return "Document[" + id + "]";
    }

    /** Only the text, or a file in its place, is required. */
    public static final class Builder {

        private final String id;
        private final Map<String, @Nullable Object> metadata = new LinkedHashMap<>();
        private @Nullable String collection;
        private @Nullable String tenant;
        private @Nullable Long version;
        private @Nullable Body body;
        private @Nullable String title;
        private @Nullable String url;
        private @Nullable List<String> groups;
        private @Nullable String language;
        private @Nullable String source;
        private @Nullable Instant deliverBy;
        private boolean bulk;

        private Builder(String id) {
            this.id = id;
        }

        public Builder collection(String collection) {
            this.collection = requireNonNull(collection, "collection");
            return this;
        }

        /** Refuses null, which would put one tenant's document into the default tenant. */
        public Builder tenant(String tenant) {
            this.tenant = requireNonNull(tenant, "tenant");
            return this;
        }

        /** From 0 up; the highest wins. Give a version to every upsert of a document, or to none. */
        public Builder version(long version) {
            this.version = version;
            return this;
        }

        /** Plain text or Markdown. */
        public Builder text(String text) {
            this.body = text == null ? null : new Body.Text(text);
            return this;
        }

        /**
         * A PDF, an office document, a web page, an e-mail or a text file, in place of the text. One over 8 MiB is
         * refused when it is published, and has to go by HTTP.
         */
        public Builder file(byte[] bytes) {
            this.body = new Body.File(bytes.clone());
            return this;
        }

        /** Reads the file now; see {@link #file(byte[])}. */
        public Builder file(Path path) throws IOException {
            this.body = new Body.File(Files.readAllBytes(path));
            return this;
        }

        public Builder title(@Nullable String title) {
            this.title = title;
            return this;
        }

        public Builder url(@Nullable String url) {
            this.url = url;
            return this;
        }

        /** Adds fields that searches can filter on: strings, numbers, booleans, times, lists and maps. */
        public Builder metadata(Map<String, ?> fields) {
            metadata.putAll(fields);
            return this;
        }

        public Builder metadata(String name, @Nullable Object value) {
            metadata.put(name, value);
            return this;
        }

        /** Who may find the document. Without this the whole tenant may; an empty list is refused. */
        public Builder groups(Collection<String> groups) {
            this.groups = List.copyOf(groups);
            return this;
        }

        public Builder groups(String... groups) {
            return groups(List.of(groups));
        }

        /** A tag such as {@code pt-BR}. Without one, the collection decides. */
        public Builder language(@Nullable String language) {
            this.language = language;
            return this;
        }

        /** Where the document came from, such as a service's name. */
        public Builder source(@Nullable String source) {
            this.source = source;
            return this;
        }

        /** The time after which indexing this version is no longer worth doing. */
        public Builder deliverBy(@Nullable Instant deliverBy) {
            this.deliverBy = deliverBy;
            return this;
        }

        /** Asks for the bulk lane, so that a backfill leaves the live lane to writes that someone is waiting for. */
        public Builder bulk() {
            this.bulk = true;
            return this;
        }

        public Document build() {
            return new Document(this);
        }
    }
}
