package dev.lastro.server.api.traces;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.client.model.TraceRecord;
import dev.lastro.index.cost.Account;
import dev.lastro.protocol.Names;
import dev.lastro.runtime.cost.CostRecorder;
import dev.lastro.server.api.error.ApiException;
import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import org.slf4j.MDC;
import org.springframework.stereotype.Component;

/** Runs a request under a trace, and afterwards charges its cost and hands the trace on, whatever the outcome. */
@Component
public class Tracer {
    /** Where the logging context holds the trace id. */
    public static final String ID_KEY = "traceId";

    private final TraceLog log;
    private final CostRecorder costRecorder;
    private final QueryMetrics metrics;
    private final Clock clock;

    Tracer(TraceLog log, CostRecorder costRecorder, QueryMetrics metrics, Clock clock) {
        this.log = log;
        this.costRecorder = costRecorder;
        this.metrics = metrics;
        this.clock = clock;
    }

    public <T> T trace(String kind, String tenant, String collection, Function<Trace, T> request) {
        Names.collection(collection);
        return run(kind, tenant, collection, request);
    }

    /** For a request that is in no collection, and perhaps in no tenant. Their names are empty in its trace and its costs. */
    public <T> T trace(String kind, Optional<String> tenant, Function<Trace, T> request) {
        return run(kind, tenant.orElse(""), "", request);
    }

    private <T> T run(String kind, String tenant, String collection, Function<Trace, T> request) {
        Instant at = clock.instant();
        Trace trace = new Trace(costRecorder);
        try {
            return request.apply(trace);
        } catch (CancellationException e) {
            trace.ended("cancelled", null);
            throw e;
        } catch (RuntimeException e) {
            trace.ended(
                    "failed", e instanceof ApiException refusal ? refusal.code().label() : "error");
            throw e;
        } finally {
            trace.byModel()
                    .forEach((model, amount) ->
                            costRecorder.post(new Account(Account.Kind.QUERY, tenant, collection, model), amount));
            keep(trace.toRecord(at, kind, tenant, collection));
        }
    }

    /** The id of the request that this thread is serving. */
    public static String currentId() {
        return requireNonNullElse(MDC.get(ID_KEY), "");
    }

    /** For a search that Lastro makes for itself. */
    public Trace unrecorded() {
        return new Trace(costRecorder);
    }

    private void keep(TraceRecord trace) {
        metrics.count(trace);
        log.add(trace);
    }
}
