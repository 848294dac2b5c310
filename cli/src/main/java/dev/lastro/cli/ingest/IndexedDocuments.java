package dev.lastro.cli.ingest;

import dev.lastro.client.CollectionClient;
import dev.lastro.client.LastroException;
import dev.lastro.client.model.DocumentStatus;
import dev.lastro.client.model.FileWarning;
import dev.lastro.client.model.Page;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Asks what the index holds. */
final class IndexedDocuments {

    /**
     * A document, or the tombstone of one.
     *
     * @param fingerprint null unless its latest write is the one that is indexed
     * @param folder the mark of the folder that it was last sent from, if it was from one
     * @param groups null if it is open to its whole tenant
     * @param withheld whether a pending write restricts it further
     */
    record Held(
            @Nullable String fingerprint,
            boolean extractsAgain,
            List<FileWarning> warnings,
            @Nullable String folder,
            @Nullable List<String> groups,
            boolean withheld,
            boolean deleted) {

        /** Whether sending this would change nothing. */
        boolean isCurrent(String sentFingerprint, boolean isFile) {
            return sentFingerprint.equals(fingerprint) && !(isFile && extractsAgain);
        }
    }

    private static final int PAGE = 1_000;

    private final CollectionClient collection;

    private final RetryPolicy retries;

    IndexedDocuments(CollectionClient collection, RetryPolicy retries) {
        this.collection = collection;

        this.retries = retries;
    }

    Map<String, Held> under(String prefix) {
        Map<String, Held> documents = new LinkedHashMap<>();
        forEachUnder(prefix, documents::put);
        return documents;
    }

    void forEachUnder(String prefix, BiConsumer<String, Held> action) {
        String cursor = null;
        do {
            Page<DocumentStatus> page = page(prefix, cursor, PAGE);
            page.items().forEach(document -> action.accept(document.id(), held(document)));
            cursor = page.nextCursor();
        } while (cursor != null);
    }

    /** An id is the first of those that start with it. */
    Optional<Held> find(String id) {
        return page(id, null, 1).items().stream()
                .filter(document -> document.id().equals(id))
                .findFirst()
                .map(IndexedDocuments::held);
    }

    private static Held held(DocumentStatus document) {
        return new Held(
                document.state() == DocumentStatus.State.INDEXED ? document.fingerprint() : null,
                document.extractsAgain(),
                document.warnings(),
                document.folder(),
                document.groups(),
                document.withheld(),
                document.state() == DocumentStatus.State.DELETED);
    }

    private Page<DocumentStatus> page(String prefix, @Nullable String cursor, int limit) {
        while (true) {
            try {
                Page<DocumentStatus> page =
                        collection.documents(prefix).withPageSize(limit).page(cursor);
                retries.reachedServer();
                retries.renew();
                return page;
            } catch (LastroException e) {
                retries.tolerate(e);
            }
        }
    }
}
