package dev.lastro.server.api.write;

import dev.lastro.client.model.DeletionRequest;
import dev.lastro.client.model.Role;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.collection.OutdatedException;
import dev.lastro.index.document.Committer;
import dev.lastro.index.document.DocumentSelection;
import dev.lastro.index.document.DocumentStates;
import dev.lastro.index.document.FingerprintedWrite;
import dev.lastro.index.filter.Filter;
import dev.lastro.index.filter.RedactedValues;
import dev.lastro.index.receipt.Outcome;
import dev.lastro.protocol.Change;
import dev.lastro.protocol.DocumentKey;
import dev.lastro.protocol.Limits;
import dev.lastro.protocol.Names;
import dev.lastro.protocol.Submission;
import dev.lastro.protocol.VersionClock;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.collections.KnownCollections;
import dev.lastro.server.api.error.ApiException;
import dev.lastro.server.api.search.QueryValidator;
import dev.lastro.server.api.shedding.LoadShedder;
import dev.lastro.server.api.shedding.Priority;
import dev.lastro.server.api.shedding.Ticket;
import java.time.Clock;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.springframework.stereotype.Service;

/** Deletes many documents, a page at a time. It commits them itself, so that it fills no lane and works with one paused. */
@Service
public class DeletionService {

    private static final int MAX_ATTEMPTS = 3;

    private final KnownCollections collections;
    private final DocumentSelection selection;
    private final DocumentStates states;
    private final Committer committer;
    private final QueryValidator queries;
    private final LoadShedder shedder;
    private final Limits limits;
    private final VersionClock clock;

    DeletionService(
            KnownCollections collections,
            DocumentSelection selection,
            DocumentStates states,
            Committer committer,
            QueryValidator queries,
            LoadShedder shedder,
            Limits limits,
            Clock clock) {
        this.collections = collections;
        this.selection = selection;
        this.states = states;
        this.committer = committer;
        this.queries = queries;
        this.shedder = shedder;
        this.limits = limits;
        this.clock = new VersionClock(clock);
    }

    public DeletionRequest.Deleted delete(Caller caller, String collection, DeletionRequest request) {
        caller.require(Role.WRITE);
        CollectionView view = collections.current(collection);
        Filter filter = queries.filter(request.filter());
        String prefix = request.prefix() == null ? "" : Names.check("prefix", request.prefix(), limits.idBytes());
        if (prefix.isEmpty() && filter.isUnconditional()) {
            throw ApiException.invalid("Give a \"prefix\" or a \"filter\" that says which documents to delete");
        }
        RedactedValues.refuse(filter, view.settings().redaction());
        DocumentSelection.Owner owner = new DocumentSelection.Owner(
                view, caller.tenant(), caller.grant().groups());
        Ticket ticket = Priority.LIVE_WRITE.of(caller);
        Function<String, List<String>> pageAfter =
                id -> shedder.run(ticket, () -> selection.ids(owner, prefix, filter, id));
        long count = 0;
        for (List<String> ids = pageAfter.apply(""); !ids.isEmpty(); ids = pageAfter.apply(ids.getLast())) {
            List<DocumentKey> keys = ids.stream()
                    .map(id -> new DocumentKey(view.name(), owner.tenant(), id))
                    .toList();
            count += Objects.equals(request.dryRun(), true)
                    ? keys.size()
                    : shedder.run(ticket, () -> delete(caller, keys));
        }
        return new DeletionRequest.Deleted(count);
    }

    private long delete(Caller caller, List<DocumentKey> keys) {
        for (int attempt = 1; ; attempt++) {
            CollectionView collection = collections.current(keys.getFirst().collection());
            WriteFactory factory = new WriteFactory(caller, states.read(collection, keys), clock, limits);
            List<Committer.Entry> deletes = keys.stream()
                    .map(key -> factory.draft(key, new Submission(key.id(), null, new Change.Delete())))
                    .map(write -> new Committer.Entry(FingerprintedWrite.of(write), null, null))
                    .toList();
            try {
                return committer.commit(collection, deletes).stream()
                        .filter(result -> result instanceof Committer.Result.Done done
                                && done.receipt().outcome() == Outcome.DELETED)
                        .count();
            } catch (OutdatedException e) {
                if (attempt == MAX_ATTEMPTS) {
                    throw e;
                }
            }
        }
    }
}
