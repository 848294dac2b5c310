package dev.lastro.server.api.admin;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.client.model.AliasReply;
import dev.lastro.client.model.AliasRequest;
import dev.lastro.client.model.ErrorCode;
import dev.lastro.client.model.GateVerdict;
import dev.lastro.client.model.GenerationReply;
import dev.lastro.client.model.GenerationState;
import dev.lastro.client.model.Items;
import dev.lastro.client.model.RebuildReply;
import dev.lastro.client.model.RebuildReply.Estimate;
import dev.lastro.client.model.RebuildRequest;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.collection.Generation;
import dev.lastro.index.collection.GenerationSpec;
import dev.lastro.index.collection.Generations;
import dev.lastro.index.collection.ReindexQueue;
import dev.lastro.index.quality.QualityRecords;
import dev.lastro.models.registry.Models;
import dev.lastro.server.api.collections.KnownCollections;
import dev.lastro.server.api.error.ApiException;
import dev.lastro.server.api.error.Validation;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.springframework.stereotype.Service;

/** Rebuilds a collection, and switches its searches between generations. */
@Service
public class GenerationService {

    private static final int PRICE_DIGITS = 6;
    private static final int MIN_PASSAGE_TOKENS = 32;

    /** Keeps a passage's lexemes within what one tsvector can place. */
    private static final int MAX_PASSAGE_TOKENS = 8_192;

    private final KnownCollections collections;
    private final Generations generations;
    private final ReindexQueue reindexQueue;
    private final QualityRecords quality;
    private final QualityGateSearcher searches;
    private final AliasSwitcher switcher;
    private final Models models;
    private final Clock clock;

    GenerationService(
            KnownCollections collections,
            Generations generations,
            ReindexQueue reindexQueue,
            QualityRecords quality,
            QualityGateSearcher searches,
            AliasSwitcher switcher,
            Models models,
            Clock clock) {
        this.collections = collections;
        this.generations = generations;
        this.reindexQueue = reindexQueue;
        this.quality = quality;
        this.searches = searches;
        this.switcher = switcher;
        this.models = models;
        this.clock = clock;
    }

    public RebuildReply rebuild(String collection, RebuildRequest request) {
        CollectionView view = collections.current(collection);
        GenerationSpec spec = spec(request, view.active().spec());
        Estimate estimate = estimate(view, spec);
        Integer started = Objects.equals(request.dryRun(), true)
                ? null
                : generations.start(collection, spec).id();
        return new RebuildReply(started, spec.model(), spec.maxTokens(), estimate);
    }

    public Items<GenerationReply> list(String collection) {
        CollectionView view = collections.current(collection);
        return new Items<>(view.generations().stream()
                .map(generation -> replyOf(view, generation))
                .toList());
    }

    public void drop(String collection, int generation) {
        generations.drop(collections.current(collection).name(), generation);
    }

    public AliasReply switchTo(String collection, AliasRequest request) {
        int wanted = Validation.required("generation", request.generation());
        CollectionView before = collections.current(collection);
        Generation target = before.generation(wanted)
                .orElseThrow(() -> new ApiException(
                        ErrorCode.UNKNOWN_GENERATION, "Collection " + collection + " has no generation " + wanted));
        Optional<GateVerdict> verdict = switcher.switchTo(before, target, Objects.equals(request.force(), true));
        Integer previous = collections
                .current(collection)
                .inState(GenerationState.PREVIOUS)
                .map(Generation::id)
                .orElse(null);
        return new AliasReply(wanted, previous, verdict.orElse(null));
    }

    private GenerationSpec spec(RebuildRequest request, GenerationSpec active) {
        return new GenerationSpec(
                CollectionService.embeddingModel(models, requireNonNullElse(request.model(), active.model())),
                Validation.inRange(
                        "max_tokens", request.maxTokens(), active.maxTokens(), MIN_PASSAGE_TOKENS, MAX_PASSAGE_TOKENS));
    }

    private Estimate estimate(CollectionView view, GenerationSpec spec) {
        boolean reusable = view.generations().stream()
                .anyMatch(other -> other.state() != GenerationState.BUILDING
                        && other.spec().equals(spec)
                        && searches.hasItsModel(other));
        Generations.Size active = generations.size(view.active());
        long tokens = reusable ? 0 : active.tokens();
        double finer = Math.max(1, (double) view.active().spec().maxTokens() / spec.maxTokens());
        BigDecimal pricePerMillion = models.spec(spec.model()).prices().input();
        return new Estimate(
                reindexQueue.backlog(view.id(), view.active().id()).documents(),
                Math.round(active.passages() * finer),
                tokens,
                pricePerMillion == null
                        ? null
                        : pricePerMillion.multiply(BigDecimal.valueOf(tokens)).movePointLeft(PRICE_DIGITS));
    }

    private GenerationReply replyOf(CollectionView view, Generation generation) {
        ReindexQueue.Backlog backlog = reindexQueue.backlog(view.id(), generation.id());
        long done = backlog.documents() - backlog.pending();
        Long etaSeconds = generation.state() == GenerationState.BUILDING && done > 0
                ? Duration.between(generation.createdAt(), clock.instant())
                        .multipliedBy(backlog.pending())
                        .dividedBy(done)
                        .toSeconds()
                : null;
        return new GenerationReply(
                generation.id(),
                generation.state(),
                generation.model(),
                generation.spec().maxTokens(),
                backlog.documents(),
                backlog.pending(),
                backlog.failing(),
                backlog.error(),
                backlog.documents() == 0 ? 1 : (double) done / backlog.documents(),
                etaSeconds,
                generation.createdAt(),
                quality.verdict(generation).orElse(null));
    }
}
