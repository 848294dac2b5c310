package dev.lastro.server.api.traces;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.client.model.Amount;
import dev.lastro.client.model.Hit;
import dev.lastro.client.model.TraceRecord;
import dev.lastro.client.model.Usage;
import dev.lastro.index.cost.Tokens;
import dev.lastro.runtime.cost.CostRecorder;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gathers what one request does, on that request's thread. */
public final class Trace {
    private static final double NANOS_PER_MILLI = 1e6;

    private final CostRecorder prices;
    private final long started = System.nanoTime();
    private final Map<String, Long> stageNanos = new LinkedHashMap<>();
    private final Map<String, Amount> byModel = new HashMap<>();
    private long timedNanos;
    private long embeddingTokens;
    private CacheOutcome retrievalCache = CacheOutcome.MISS;
    private @Nullable CacheOutcome answerCache;
    private @Nullable Integer generation;
    private List<Long> passageIds = List.of();
    private List<String> degraded = List.of();
    private String status = "ok";
    private @Nullable String reason;
    private @Nullable String flaw;

    Trace(CostRecorder prices) {
        this.prices = prices;
    }

    /** A stage that runs twice has the sum of its times. One that runs inside another is not counted in both. */
    public <T> T time(String stage, Supplier<T> work) {
        long start = System.nanoTime();
        long timedBefore = timedNanos;
        try {
            return work.get();
        } finally {
            long own = System.nanoTime() - start - (timedNanos - timedBefore);
            stageNanos.merge(stage, own, Long::sum);
            timedNanos += own;
        }
    }

    public void embedded(Tokens tokens) {
        embeddingTokens += tokens.input();
        spent(tokens);
    }

    public void spent(Tokens tokens) {
        byModel.merge(tokens.model(), prices.spent(tokens), Amount::plus);
    }

    public void saved(Tokens tokens) {
        byModel.merge(tokens.model(), prices.saved(tokens), Amount::plus);
    }

    public void retrievedFrom(CacheOutcome cache) {
        retrievalCache = cache;
    }

    public void answeredFrom(CacheOutcome cache) {
        answerCache = cache;
    }

    public void used(int generationId, List<Hit> hits, List<String> without) {
        generation = generationId;
        passageIds = hits.stream().map(Hit::passageId).toList();
        degraded = without;
    }

    public void ended(String newStatus, @Nullable String newReason) {
        status = newStatus;
        reason = newReason;
    }

    public void rejectedReply(String newFlaw) {
        flaw = newFlaw;
    }

    public CacheOutcome retrievalCache() {
        return retrievalCache;
    }

    public Usage usage() {
        Amount sum = byModel.values().stream().reduce(Amount.ZERO, Amount::plus);
        return new Usage(
                embeddingTokens,
                sum.inputTokens() - embeddingTokens,
                sum.outputTokens(),
                sum.cost(),
                sum.savedTokens(),
                sum.savedCost());
    }

    Map<String, Amount> byModel() {
        return byModel;
    }

    TraceRecord toRecord(Instant at, String kind, String tenant, String collection) {
        Map<String, Double> stages = new LinkedHashMap<>();
        stageNanos.forEach((stage, nanos) -> stages.put(stage, nanos / NANOS_PER_MILLI));
        return new TraceRecord(
                Tracer.currentId(),
                at,
                kind,
                tenant,
                collection,
                generation,
                status,
                reason,
                flaw,
                degraded,
                requireNonNullElse(answerCache, retrievalCache).label(),
                retrievalCache.label(),
                (System.nanoTime() - started) / NANOS_PER_MILLI,
                stages,
                passageIds,
                usage());
    }
}
