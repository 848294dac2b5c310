package dev.lastro.server.api.search;

import dev.lastro.runtime.job.PeriodicJob;
import dev.lastro.server.api.collections.KnownCollections;
import dev.lastro.text.analysis.AnalysedQuery;
import dev.lastro.text.language.Language;
import java.time.Duration;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Has the analyser and the models that searches will need loaded before they do. */
@Component
class ModelWarming implements PeriodicJob {

    private static final Duration INTERVAL = Duration.ofSeconds(1);

    private final KnownCollections collections;
    private final QueryEmbedder embedder;
    private final Reranking reranking;
    private boolean hasAnalysed;

    ModelWarming(KnownCollections collections, QueryEmbedder embedder, Reranking reranking) {
        this.collections = collections;
        this.embedder = embedder;
        this.reranking = reranking;
    }

    @Override
    public Duration run() {
        if (!hasAnalysed) {
            // The analyser's tables take half a second to load, and on a busy machine all the time that a search has.
            var unused = AnalysedQuery.of("ready", Set.of(Language.ENGLISH));
            hasAnalysed = true;
        }
        collections.lastSeen().stream()
                .flatMap(collection -> collection.generations().stream())
                .forEach(embedder::warm);
        reranking.warm();
        return INTERVAL;
    }
}
