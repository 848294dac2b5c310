package dev.lastro.server.api.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastro.client.model.DocumentStatus;
import dev.lastro.client.model.Page;
import dev.lastro.client.model.Receipt;
import dev.lastro.client.model.Role;
import dev.lastro.client.model.StoredPassage;
import dev.lastro.index.document.DocumentListing;
import dev.lastro.index.receipt.Receipts;
import dev.lastro.index.receipt.StoredReceipt;
import dev.lastro.index.search.DocumentPassages;
import dev.lastro.index.search.DocumentTexts;
import dev.lastro.index.search.Scope;
import dev.lastro.protocol.DocumentKey;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.collections.KnownCollections;
import dev.lastro.server.api.error.ApiException;
import dev.lastro.server.api.error.Validation;
import dev.lastro.server.api.shedding.LoadShedder;
import dev.lastro.server.api.shedding.Priority;
import java.time.Duration;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Tells where documents and writes stand, and shows a document's passages. */
@Service
public class DocumentService {

    private static final int MAX_WRITE_IDS = 1_000;
    private static final List<String> STATES = List.of("queued", "indexed", "failed", "deleted");

    private final KnownCollections collections;
    private final DocumentListing listing;
    private final DocumentPassages passages;
    private final Receipts receipts;
    private final ReceiptWatcher watcher;
    private final LoadShedder shedder;
    private final DocumentTexts texts;

    DocumentService(
            KnownCollections collections,
            DocumentListing listing,
            DocumentPassages passages,
            Receipts receipts,
            ReceiptWatcher watcher,
            LoadShedder shedder,
            DocumentTexts texts) {
        this.collections = collections;
        this.listing = listing;
        this.passages = passages;
        this.receipts = receipts;
        this.watcher = watcher;
        this.shedder = shedder;
        this.texts = texts;
    }

    public DocumentStatus get(Caller caller, String collection, String id) {
        caller.require(Role.READ, Role.WRITE, Role.OBSERVE);
        DocumentKey key = new DocumentKey(collection, caller.tenant(), id);
        return shedder.run(
                        Priority.SEARCH.of(caller),
                        () -> listing.find(
                                collections.current(collection),
                                key.tenant(),
                                caller.grant().groups(),
                                key.id()))
                .orElseThrow(() -> ApiException.notFound("There is no document with this id"));
    }

    public Page<DocumentStatus> list(
            Caller caller,
            String collection,
            @Nullable String state,
            String prefix,
            String cursor,
            @Nullable Integer limit) {
        caller.require(Role.READ, Role.WRITE, Role.OBSERVE);
        String wanted = state == null || state.isEmpty() ? null : state;
        if (wanted != null && !STATES.contains(wanted)) {
            throw ApiException.invalid("\"state\" must be one of " + String.join(", ", STATES));
        }
        int size = Validation.pageSize(limit);
        List<DocumentStatus> rows = shedder.run(
                Priority.SEARCH.of(caller),
                () -> listing.list(
                        collections.current(collection),
                        caller.tenant(),
                        caller.grant().groups(),
                        wanted,
                        prefix,
                        idIn(cursor),
                        size + 1));
        return Page.of(rows, size, last -> cursorAfter(last.id()));
    }

    /** Those that a search with the same groups could find. */
    public Page<StoredPassage> passages(
            Caller caller,
            String collection,
            @Nullable String documentId,
            @Nullable List<String> groups,
            @Nullable Integer cursor,
            @Nullable Integer limit) {
        caller.require(Role.READ);
        String id = Validation.required("document_id", documentId);
        Scope scope = caller.scope(groups);
        int offset = Validation.inRange("cursor", cursor, 0, 0, Integer.MAX_VALUE);
        int size = Validation.pageSize(limit);
        List<StoredPassage> rows = shedder.run(
                Priority.SEARCH.of(caller),
                () -> passages.list(scope, collections.current(collection), id, offset, size + 1));
        return Page.of(rows, size, last -> Integer.toString(offset + size));
    }

    /** Part of the text, counted in code points, of a document that a search with the key's own groups could find. */
    public DocumentTexts.Part text(Caller caller, String collection, String id, int start, int length) {
        caller.require(Role.READ);
        Scope scope = caller.scope(null);
        DocumentKey key = new DocumentKey(collection, scope.tenant(), id);
        return shedder.run(
                        Priority.SEARCH.of(caller),
                        () -> texts.read(scope, collections.current(collection), key.id(), start, length))
                .orElseThrow(() -> ApiException.notFound("There is no document with this id"));
    }

    public Receipt.Results receipts(Caller caller, String collection, Receipt.Lookup request, Duration wait) {
        caller.require(Role.WRITE);
        List<UUID> writeIds = Validation.required("write_ids", request.writeIds());
        if (writeIds.size() > MAX_WRITE_IDS) {
            throw ApiException.tooLarge("\"write_ids\" has more than " + MAX_WRITE_IDS + " ids");
        }
        String tenant = caller.tenant();

        Collection<StoredReceipt> found = wait.isZero()
                ? receipts.find(writeIds)
                : watcher.await(writeIds, wait).values();
        return new Receipt.Results(found.stream()
                .filter(receipt -> receipt.key().tenant().equals(tenant)
                        && receipt.key().collection().equals(collection))
                .map(receipt -> new WriteResult.Known(receipt).receiptOrThrow())
                .toList());
    }

    private static String cursorAfter(String id) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(id.getBytes(UTF_8));
    }

    private static String idIn(String cursor) {
        try {
            return new String(Base64.getUrlDecoder().decode(cursor), UTF_8);
        } catch (IllegalArgumentException e) {
            throw ApiException.invalid("\"cursor\" must be the next_cursor of an earlier page");
        }
    }
}
