package dev.lastro.server.api.collections;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.index.collection.CollectionSettings;
import dev.lastro.index.collection.CollectionStore;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.collection.GenerationSpec;
import dev.lastro.index.key.Role;
import dev.lastro.models.registry.Models;
import dev.lastro.protocol.Names;
import dev.lastro.server.api.access.Requires;
import dev.lastro.server.api.http.Items;
import dev.lastro.server.api.http.Problem;
import dev.lastro.text.language.Language;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
@RequestMapping("/v1/collections")
@Tag(name = "Collections")
class CollectionRoutes {

    private static final int SECONDS_IN_A_DAY = 86_400;

    /** A field that is left out keeps its value, or takes its default in a new collection. */
    record CollectionRequest(
            @Nullable String model,
            @Nullable String language,
            @Nullable JsonNode redact,
            @Nullable Integer searchCacheSeconds) {}

    record GenerationState(int generation, String state) {}

    record CollectionReply(
            String name,
            String model,
            String language,
            RedactSetting redact,
            long searchCacheSeconds,
            int generation,
            List<GenerationState> generations) {
        static CollectionReply of(CollectionView collection) {
            return new CollectionReply(
                    collection.name(),
                    collection.active().model(),
                    collection.settings().language(),
                    RedactSetting.of(collection.settings().redaction()),
                    collection.searchCache().toSeconds(),
                    collection.active().id(),
                    collection.generations().stream()
                            .map(each ->
                                    new GenerationState(each.id(), each.state().label()))
                            .toList());
        }
    }

    private final CollectionStore store;
    private final KnownCollections known;
    private final Reconfiguration reconfiguration;
    private final Models models;

    CollectionRoutes(CollectionStore store, KnownCollections known, Reconfiguration reconfiguration, Models models) {
        this.store = store;
        this.known = known;
        this.reconfiguration = reconfiguration;
        this.models = models;
    }

    @GetMapping
    @Requires(Role.OBSERVE)
    @Operation(summary = "List the collections")
    Items<CollectionReply> list() {
        return new Items<>(known.all().stream().map(CollectionReply::of).toList());
    }

    @GetMapping("/{collection}")
    @Requires(Role.OBSERVE)
    @Operation(summary = "A collection's settings and active generation")
    CollectionReply get(@PathVariable String collection) {
        return CollectionReply.of(known.current(collection));
    }

    @PutMapping("/{collection}")
    @Requires(Role.ADMIN)
    @Operation(summary = "Create a collection, or change its settings")
    CollectionReply put(
            @PathVariable String collection, @RequestBody(required = false) @Nullable CollectionRequest body) {
        CollectionRequest request = requireNonNullElse(body, new CollectionRequest(null, null, null, null));
        int cacheSeconds =
                Problem.inRange("search_cache_seconds", request.searchCacheSeconds(), 0, 0, SECONDS_IN_A_DAY);
        GenerationSpec recipe = GenerationSpec.of(
                ModelNames.embedding(models, requireNonNullElse(request.model(), GenerationSpec.DEFAULT_MODEL)));
        CollectionView view =
                store.ensure(Names.collection(collection), apply(request, CollectionSettings.DEFAULT), recipe);
        if (request.model() != null && !request.model().equals(view.active().model())) {
            view = store.startOver(collection, recipe);
        }
        if (!apply(request, view.settings()).equals(view.settings())) {
            view = reconfiguration.apply(collection, current -> apply(request, current));
        }
        if (request.searchCacheSeconds() != null
                && cacheSeconds != view.searchCache().toSeconds()) {
            view = store.cacheSearches(collection, cacheSeconds);
        }
        return CollectionReply.of(known.remember(view));
    }

    private static CollectionSettings apply(CollectionRequest request, CollectionSettings settings) {
        return new CollectionSettings(
                request.language() == null ? settings.language() : language(request.language()),
                RedactSetting.apply(request.redact(), settings.redaction()));
    }

    private static String language(String name) {
        if (name.equals(CollectionSettings.AUTO)) {
            return name;
        }
        return Language.named(name)
                .map(Language::configuration)
                .orElseThrow(() -> Problem.invalid("\"language\" must be auto or one of "
                        + Arrays.stream(Language.values())
                                .map(Language::configuration)
                                .collect(Collectors.joining(", "))));
    }
}
