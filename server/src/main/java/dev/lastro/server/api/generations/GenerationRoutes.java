package dev.lastro.server.api.generations;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.collection.Generation;
import dev.lastro.index.collection.GenerationSpec;
import dev.lastro.index.collection.Generations;
import dev.lastro.index.collection.ReindexQueue;
import dev.lastro.index.key.Role;
import dev.lastro.index.quality.GateVerdict;
import dev.lastro.index.quality.QualityRecords;
import dev.lastro.models.registry.Models;
import dev.lastro.server.api.access.Requires;
import dev.lastro.server.api.collections.KnownCollections;
import dev.lastro.server.api.collections.ModelNames;
import dev.lastro.server.api.http.Items;
import dev.lastro.server.api.http.Problem;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Clock;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/collections/{collection}")
@Tag(name = "Generations")
class GenerationRoutes {

    private static final int SMALLEST_PASSAGE = 32;

    /** Keeps a passage's lexemes within what one tsvector can place. */
    private static final int LARGEST_PASSAGE = 8_192;

    /** A field that is left out is as in the active generation. */
    record RebuildRequest(
            @Nullable String model,
            @Nullable Integer maxTokens,
            @Nullable Boolean dryRun) {}

    /** The generation is null in a dry run. */
    record RebuildReply(@Nullable Integer generation, String model, int maxTokens, Estimate estimate) {}

    record AliasRequest(
            @Nullable Integer generation, @Nullable Boolean force) {}

    record AliasReply(
            int generation,
            @Nullable Integer previous,
            @Nullable GateVerdict gate) {}

    private final KnownCollections collections;
    private final Generations generations;
    private final ReindexQueue reindexQueue;
    private final QualityRecords quality;
    private final GateSearches searches;
    private final AliasSwitcher switcher;
    private final Models models;
    private final Clock clock;

    GenerationRoutes(
            KnownCollections collections,
            Generations generations,
            ReindexQueue reindexQueue,
            QualityRecords quality,
            GateSearches searches,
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

    @PostMapping("/generations")
    @Requires(Role.ADMIN)
    @Operation(summary = "Start a new generation from the stored text, or only estimate it")
    ResponseEntity<RebuildReply> rebuild(
            @PathVariable String collection, @RequestBody(required = false) @Nullable RebuildRequest body) {
        RebuildRequest request = requireNonNullElse(body, new RebuildRequest(null, null, null));
        CollectionView view = collections.current(collection);
        GenerationSpec recipe = recipe(request, view.active().recipe());
        Estimate estimate = estimate(view, recipe);
        if (Objects.equals(request.dryRun(), true)) {
            return ResponseEntity.ok(new RebuildReply(null, recipe.model(), recipe.maxTokens(), estimate));
        }
        Generation started = generations.start(collection, recipe);
        return ResponseEntity.accepted()
                .body(new RebuildReply(started.id(), recipe.model(), recipe.maxTokens(), estimate));
    }

    @GetMapping("/generations")
    @Requires(Role.OBSERVE)
    @Operation(summary = "List the generations with their progress")
    Items<GenerationReply> list(@PathVariable String collection) {
        CollectionView view = collections.current(collection);
        return new Items<>(view.generations().stream()
                .map(generation -> GenerationReply.of(
                        generation,
                        reindexQueue.backlog(view.id(), generation.id()),
                        quality.verdict(generation).orElse(null),
                        clock.instant()))
                .toList());
    }

    @DeleteMapping("/generations/{generation}")
    @Requires(Role.ADMIN)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Cancel a rebuild, or drop a generation that is no longer needed")
    void drop(@PathVariable String collection, @PathVariable int generation) {
        generations.drop(collections.current(collection).name(), generation);
    }

    @PutMapping("/alias")
    @Requires(Role.ADMIN)
    @Operation(summary = "Switch searches to a generation. Force overrides the quality gate, and nothing else")
    AliasReply switchTo(@PathVariable String collection, @RequestBody AliasRequest request) {
        int wanted = Problem.required("generation", request.generation());
        CollectionView before = collections.current(collection);
        Generation target = before.generation(wanted)
                .orElseThrow(() -> new Problem(
                        HttpStatus.CONFLICT,
                        "unknown_generation",
                        "Collection " + collection + " has no generation " + wanted));
        Optional<GateVerdict> verdict = switcher.switchTo(before, target, Objects.equals(request.force(), true));
        Integer previous = collections
                .current(collection)
                .inState(Generation.State.PREVIOUS)
                .map(Generation::id)
                .orElse(null);
        return new AliasReply(wanted, previous, verdict.orElse(null));
    }

    private GenerationSpec recipe(RebuildRequest request, GenerationSpec active) {
        return new GenerationSpec(
                ModelNames.embedding(models, requireNonNullElse(request.model(), active.model())),
                Problem.inRange(
                        "max_tokens", request.maxTokens(), active.maxTokens(), SMALLEST_PASSAGE, LARGEST_PASSAGE));
    }

    private Estimate estimate(CollectionView view, GenerationSpec recipe) {
        boolean reusable = view.generations().stream()
                .anyMatch(other -> other.state() != Generation.State.BUILDING
                        && other.recipe().equals(recipe)
                        && searches.hasItsModel(other));
        return Estimate.of(
                view,
                reusable,
                reindexQueue.backlog(view.id(), view.active().id()).documents(),
                generations.size(view.active()),
                recipe,
                models.spec(recipe.model()).prices().input());
    }
}
