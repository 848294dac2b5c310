package dev.lastro.client;

import dev.lastro.client.model.TraceFilter;
import dev.lastro.client.model.TraceRecord;
import dev.lastro.client.model.TraceSummary;
import java.util.List;
import java.util.Optional;

/** What searches and answers did. A key that only reads may ask by trace id, and sees its own tenant's. */
public final class TraceClient {
    private static final String PATH = "/v1/traces";

    private final Transport transport;

    TraceClient(Transport transport) {
        this.transport = transport;
    }

    /** The latest request with this trace id; empty if it has expired, or another API process has yet to store it. */
    public Optional<TraceRecord> find(String traceId) {
        return transport.find(ApiCall.get(pathOf(traceId)), TraceRecord.class);
    }

    /** The latest 1,000 requests with this trace id, for a caller that made several in one trace. */
    public List<TraceRecord> requests(String traceId) {
        return transport.items(ApiCall.get(pathOf(traceId) + "/requests"), TraceRecord.class);
    }

    /** Newest first. */
    public Paged<TraceRecord> list(TraceFilter filter) {
        return transport.paged(filtered(PATH, filter), TraceRecord.class);
    }

    /** The shares of degraded and cached replies; in the last hour, by default. */
    public TraceSummary summary(TraceFilter filter) {
        return transport.call(filtered(PATH + "/summary", filter), TraceSummary.class);
    }

    private static String pathOf(String traceId) {
        return PATH + "/" + ApiCall.segment("a trace id", traceId);
    }

    private static ApiCall filtered(String path, TraceFilter filter) {
        return ApiCall.get(path)
                .with("since", filter.since())
                .with("kind", filter.kind())
                .with("status", filter.status())
                .with("tenant", filter.tenant())
                .with("collection", filter.collection());
    }
}
