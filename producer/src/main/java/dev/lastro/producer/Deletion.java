package dev.lastro.producer;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** The removal of a document, as in {@code Deletion.of("faq/returns").tenant("acme").version(8)}. */
public record Deletion(
        String id,
        @Nullable String collection,
        @Nullable String tenant,
        @Nullable Long version) implements Publishable {

    public Deletion {
        requireNonNull(id, "id");
    }

    public static Deletion of(String id) {
        return new Deletion(id, null, null, null);
    }

    public Deletion collection(String name) {
        return new Deletion(id, requireNonNull(name, "collection"), tenant, version);
    }

    public Deletion tenant(String name) {
        return new Deletion(id, collection, requireNonNull(name, "tenant"), version);
    }

    /**
     * Deletes this version and those below it, for good. Without a version, the delete ends the document whatever its
     * version is, and the id can start afresh.
     */
    public Deletion version(long number) {
        return new Deletion(id, collection, tenant, number);
    }
}
