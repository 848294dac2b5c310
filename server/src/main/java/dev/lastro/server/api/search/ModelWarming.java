package dev.lastro.server.api.search;

import dev.lastro.runtime.job.PeriodicJob;
import dev.lastro.server.api.collections.KnownCollections;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** Has the models that searches will need loaded before they do. */
@Component
class ModelWarming implements PeriodicJob {

    private static final Duration INTERVAL = Duration.ofSeconds(1);

    private final KnownCollections collections;
    private final QueryEmbedder embedder;
    private final Reranking reranking;

    ModelWarming(KnownCollections collections, QueryEmbedder embedder, Reranking reranking) {
        this.collections = collections;
        this.embedder = embedder;
        this.reranking = reranking;
    }

    @Override
    public Duration run() {
        collections.lastSeen().stream()
                .flatMap(collection -> collection.generations().stream())
                .forEach(embedder::warm);
        reranking.warm();
        return INTERVAL;
    }
}
