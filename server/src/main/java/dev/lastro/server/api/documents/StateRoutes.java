package dev.lastro.server.api.documents;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastro.index.database.Page;
import dev.lastro.index.document.DocumentListing;
import dev.lastro.index.document.DocumentStatus;
import dev.lastro.index.key.Role;
import dev.lastro.index.receipt.Receipt;
import dev.lastro.index.receipt.Receipts;
import dev.lastro.protocol.DocumentKey;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.access.Requires;
import dev.lastro.server.api.collections.KnownCollections;
import dev.lastro.server.api.http.PageSize;
import dev.lastro.server.api.http.Problem;
import dev.lastro.server.api.shedding.LoadShedder;
import dev.lastro.server.api.shedding.Priority;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.enums.ParameterIn;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/collections/{collection}")
@Tag(name = "Documents")
class StateRoutes {

    private static final int MAX_WRITE_IDS = 1_000;

    record ReceiptsRequest(@Nullable List<UUID> writeIds) {}

    private final KnownCollections collections;
    private final DocumentListing listing;
    private final Receipts receipts;
    private final ReceiptWatcher watcher;
    private final LoadShedder shedder;

    StateRoutes(
            KnownCollections collections,
            DocumentListing listing,
            Receipts receipts,
            ReceiptWatcher watcher,
            LoadShedder shedder) {
        this.collections = collections;
        this.listing = listing;
        this.receipts = receipts;
        this.watcher = watcher;
        this.shedder = shedder;
    }

    @GetMapping("/documents/{*id}")
    @Requires({Role.READ, Role.WRITE, Role.OBSERVE})
    @Operation(
            summary = "A document's state",
            parameters = @Parameter(name = "id", in = ParameterIn.PATH, required = true))
    DocumentStatus get(Caller caller, @PathVariable String collection, HttpServletRequest request) {
        DocumentKey key = new DocumentKey(collection, caller.tenant(), DocumentPath.id(request));
        return shedder.run(
                        Priority.SEARCH.of(caller),
                        () -> listing.find(
                                collections.current(collection),
                                key.tenant(),
                                caller.grant().groups(),
                                key.id()))
                .orElseThrow(() -> Problem.notFound("There is no document with this id"));
    }

    @GetMapping("/documents")
    @Requires({Role.READ, Role.WRITE, Role.OBSERVE})
    @Operation(summary = "List documents' states in order of id")
    Page<DocumentStatus> list(
            Caller caller,
            @PathVariable String collection,
            @RequestParam(required = false) @Nullable String state,
            @RequestParam(defaultValue = "") String prefix,
            @RequestParam(defaultValue = "") String cursor,
            @RequestParam(required = false) @Nullable Integer limit) {
        String wanted = state == null || state.isEmpty() ? null : state;
        if (wanted != null && !DocumentStatus.STATES.contains(wanted)) {
            throw Problem.invalid("\"state\" must be one of " + String.join(", ", DocumentStatus.STATES));
        }
        int size = PageSize.of(limit);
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

    @PostMapping("/receipts")
    @Requires(Role.WRITE)
    @Operation(summary = "The outcomes of earlier writes, as far as they are known. Kept for an hour")
    ReceiptReply.Results receipts(
            Caller caller,
            @PathVariable String collection,
            @RequestParam(required = false) @Nullable String wait,
            @RequestBody ReceiptsRequest request) {
        List<UUID> writeIds = Problem.required("write_ids", request.writeIds());
        if (writeIds.size() > MAX_WRITE_IDS) {
            throw Problem.tooLarge("\"write_ids\" has more than " + MAX_WRITE_IDS + " ids");
        }
        String tenant = caller.tenant();
        Duration patience = WriteOptions.of(wait, null).patience();
        Collection<Receipt> found = patience.isZero()
                ? receipts.find(writeIds)
                : watcher.await(writeIds, patience).values();
        return new ReceiptReply.Results(found.stream()
                .filter(receipt -> receipt.key().tenant().equals(tenant)
                        && receipt.key().collection().equals(collection))
                .map(receipt -> ReceiptReply.of(null, new WriteResult.Known(receipt)))
                .toList());
    }

    private static String cursorAfter(String id) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(id.getBytes(UTF_8));
    }

    private static String idIn(String cursor) {
        try {
            return new String(Base64.getUrlDecoder().decode(cursor), UTF_8);
        } catch (IllegalArgumentException e) {
            throw Problem.invalid("\"cursor\" must be the next_cursor of an earlier page");
        }
    }
}
