package dev.lastro.server.api.traces;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.client.model.Items;
import dev.lastro.client.model.Page;
import dev.lastro.client.model.TraceFilter;
import dev.lastro.client.model.TraceRecord;
import dev.lastro.client.model.TraceSummary;
import dev.lastro.index.trace.Traces;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.error.ApiException;
import dev.lastro.server.api.error.Validation;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Shows the traces of searches and answers. */
@Service
public class TraceService {
    private static final int DEFAULT_PAGE = 50;
    private static final int MAX_OF_ONE_TRACE = 1_000;
    private static final Duration DEFAULT_WINDOW = Duration.ofHours(1);

    private final Traces traces;
    private final TraceLog log;
    private final Clock clock;

    TraceService(Traces traces, TraceLog log, Clock clock) {
        this.traces = traces;
        this.log = log;
        this.clock = clock;
    }

    public Page<TraceRecord> list(TraceFilter filters, @Nullable Long cursor, @Nullable Integer limit) {
        log.write();
        return traces.list(
                selectionOf(filters, Instant.EPOCH),
                requireNonNullElse(cursor, Long.MAX_VALUE),
                Validation.pageSize(limit, DEFAULT_PAGE));
    }

    public TraceSummary summary(TraceFilter filters) {
        log.write();
        Traces.Selection selection = selectionOf(filters, clock.instant().minus(DEFAULT_WINDOW));
        List<Traces.Count> counts = traces.count(selection);
        return new TraceSummary(selection.since(), sharesOf("search", counts), sharesOf("answer", counts));
    }

    public TraceRecord get(Caller caller, String id) {
        return find(caller, id, 1).getFirst();
    }

    public Items<TraceRecord> requests(Caller caller, String id) {
        return new Items<>(find(caller, id, MAX_OF_ONE_TRACE));
    }

    private List<TraceRecord> find(Caller caller, String id, int most) {
        log.write();
        List<TraceRecord> found = traces.find(id, caller.grant().spansTenants() ? null : caller.tenant(), most);
        if (found.isEmpty()) {
            throw ApiException.notFound("There is no such trace; it may have expired, or be under a second old");
        }
        return found;
    }

    private static Traces.Selection selectionOf(TraceFilter filter, Instant sinceByDefault) {
        return new Traces.Selection(
                requireNonNullElse(filter.since(), sinceByDefault),
                filter.kind(),
                filter.status(),
                filter.tenant(),
                filter.collection());
    }

    private static TraceSummary.Shares sharesOf(String kind, List<Traces.Count> counts) {
        Map<String, Long> byStatus = new TreeMap<>();
        Map<String, Long> byCache = new TreeMap<>();
        counts.stream().filter(count -> count.kind().equals(kind)).forEach(count -> {
            byStatus.merge(count.status(), count.requests(), Long::sum);
            byCache.merge(count.cache(), count.requests(), Long::sum);
        });
        long requests = byStatus.values().stream().mapToLong(Long::longValue).sum();
        long cached = requests - byCache.getOrDefault(CacheOutcome.MISS.label(), 0L);
        double whole = (double) Math.max(1, requests);
        return new TraceSummary.Shares(
                requests, byStatus.getOrDefault("degraded", 0L) / whole, cached / whole, byStatus, byCache);
    }
}
