package dev.lastro.server.api.admin;

import dev.lastro.client.model.GateVerdict;
import dev.lastro.client.model.GoldenSet;
import dev.lastro.client.model.SearchMode;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.collection.Generation;
import dev.lastro.index.quality.QualityRecords;
import dev.lastro.models.ModelException;
import dev.lastro.models.registry.Models;
import dev.lastro.runtime.Chunkers;
import dev.lastro.server.api.search.Search;
import dev.lastro.text.chunking.Chunk;
import dev.lastro.text.chunking.Chunker;
import java.time.Clock;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Decides whether a generation is good enough to replace the active one. */
@Component
class QualityGate {

    private static final String SELF_RETRIEVAL = "self_retrieval";

    private static final int SAMPLES = 30;
    private static final int SAMPLE_K = 10;
    private static final double SHARE_TO_FIND = 0.9;

    private final QualityRecords records;
    private final GoldenComparison goldenComparison;
    private final QualityGateSearcher searches;
    private final Models models;
    private final Clock clock;

    QualityGate(
            QualityRecords records,
            GoldenComparison goldenComparison,
            QualityGateSearcher searches,
            Models models,
            Clock clock) {
        this.records = records;
        this.goldenComparison = goldenComparison;
        this.searches = searches;
        this.models = models;
        this.clock = clock;
    }

    /** The verdict is also kept, for operators to look at. */
    GateVerdict judge(CollectionView collection, Generation candidate) {
        GateVerdict verdict = verdictOn(collection, candidate);
        records.save(candidate, verdict);
        return verdict;
    }

    private GateVerdict verdictOn(CollectionView collection, Generation candidate) {
        long missing = records.missing(collection, candidate);
        if (missing > 0) {
            return sampled(false, missing + " documents of the active generation are missing from this one");
        }
        GoldenSet golden = records.golden(collection);
        return golden.questions().isEmpty()
                ? bySamples(collection, candidate)
                : goldenComparison.judge(golden, collection.active(), candidate);
    }

    private GateVerdict bySamples(CollectionView collection, Generation candidate) {
        List<Boolean> found = records.sample(collection, SAMPLES).stream()
                .flatMap(sample -> findsItself(candidate, sample).stream())
                .toList();
        int successes = Collections.frequency(found, true);
        return sampled(
                successes >= SHARE_TO_FIND * found.size(),
                "No document is missing, and " + successes + " of " + found.size()
                        + " sampled passages find themselves");
    }

    /** Empty for a document that has no passage. */
    private Optional<Boolean> findsItself(Generation candidate, QualityRecords.Sample sample) {
        return chunker(candidate).split(sample.title(), sample.text()).stream()
                .findFirst()
                .map(chunk -> isFound(candidate, sample, chunk));
    }

    /** By vector alone, as keywords would hide a useless model. */
    private boolean isFound(Generation candidate, QualityRecords.Sample sample, Chunk chunk) {
        Search search = QualityGateSearcher.of(sample.scope(), chunk.embeddedText(), SearchMode.VECTOR, SAMPLE_K);
        return searches.inCandidate(candidate, search).stream()
                .anyMatch(hit ->
                        hit.documentId().equals(sample.id()) || hit.text().equals(chunk.text()));
    }

    private Chunker chunker(Generation generation) {
        try {
            return Chunkers.of(models.embedding(generation.model()), generation);
        } catch (ModelException e) {
            throw QualityGateSearcher.unavailable(generation);
        }
    }

    private GateVerdict sampled(boolean passed, String reason) {
        return new GateVerdict(passed, SELF_RETRIEVAL, reason, null, null, List.of(), clock.instant());
    }
}
