package dev.lastro.server.api.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastro.client.model.Role;
import dev.lastro.index.document.DocumentSelection;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.collections.KnownCollections;
import dev.lastro.server.api.shedding.LoadShedder;
import dev.lastro.server.api.shedding.Priority;
import dev.lastro.server.api.shedding.Ticket;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;

/** Gives a tenant's documents as NDJSON that the batch route takes back. */
@Service
public class ExportService {

    private final KnownCollections collections;
    private final DocumentSelection selection;
    private final LoadShedder shedder;

    ExportService(KnownCollections collections, DocumentSelection selection, LoadShedder shedder) {
        this.collections = collections;
        this.selection = selection;
        this.shedder = shedder;
    }

    /** It holds one page at a time, and no connection while the reader takes that. */
    public void export(Caller caller, String collection, Consumer<byte[]> pages) {
        caller.require(Role.READ);
        Ticket ticket = Priority.LIVE_WRITE.of(caller);
        Function<String, List<DocumentSelection.Exported>> pageAfter = id -> shedder.run(
                ticket,
                () -> selection.export(
                        new DocumentSelection.Owner(
                                collections.current(collection),
                                caller.tenant(),
                                caller.grant().groups()),
                        id));
        for (List<DocumentSelection.Exported> page = pageAfter.apply("");
                !page.isEmpty();
                page = pageAfter.apply(page.getLast().id())) {
            pages.accept(page.stream()
                    .flatMap(document -> Stream.ofNullable(document.line()))
                    .map(line -> line + "\n")
                    .collect(Collectors.joining())
                    .getBytes(UTF_8));
        }
    }
}
