package dev.lastro.server.api.search;

import dev.lastro.client.model.Hit;
import dev.lastro.index.cost.Tokens;
import dev.lastro.models.ModelException;
import dev.lastro.models.ModelSpec;
import dev.lastro.models.registry.Models;
import dev.lastro.server.api.traces.Trace;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Has one reranker score hits. A failure is logged once for each run of its kind, and the caller goes without. */
public final class HitScorer {
    private static final Logger log = LoggerFactory.getLogger(HitScorer.class);

    /** Servers do not agree on how to report what a reranking took, so it is estimated. */
    private static final int CHARS_PER_TOKEN = 4;

    private final Models models;
    private final String model;
    private final String users;
    private final AtomicReference<ModelException.@Nullable Kind> lastFailure = new AtomicReference<>();

    /** @param users who the log says go without it, such as "Searches" */
    public HitScorer(Models models, String model, String users) {
        this.models = models;
        this.model = model;
        this.users = users;
    }

    public boolean isLocal() {
        return models.spec(model) instanceof ModelSpec.Local;
    }

    /** Fetches and loads a model that runs in process, which takes longer than a request could spare. */
    public void warm() {
        try {
            if (isLocal()) {
                models.reranker(model);
            }
        } catch (ModelException e) {
            report(e);
        }
    }

    /** One for each hit, in their order; empty if the model failed. */
    public Optional<double[]> scores(String query, List<Hit> hits, Duration timeout, Trace trace) {
        List<String> passages = hits.stream().map(HitScorer::textOf).toList();
        try {
            double[] scores = trace.time("rerank", () -> models.reranker(model).scores(query, passages, timeout));
            lastFailure.set(null);
            long characters = passages.stream()
                    .mapToLong(passage -> query.length() + passage.length())
                    .sum();
            trace.spent(new Tokens(model, characters / CHARS_PER_TOKEN, 0));
            return Optional.of(scores);
        } catch (ModelException e) {
            report(e);
            return Optional.empty();
        }
    }

    /** What a model reads of a hit. */
    public static String textOf(Hit hit) {
        return hit.title() == null ? hit.text() : hit.title() + "\n" + hit.text();
    }

    private void report(ModelException failure) {
        if (lastFailure.getAndSet(failure.kind()) != failure.kind()) {
            log.warn("{} go without their reranker. {}", users, failure.getMessage());
        }
    }
}
