package dev.lastro.server.api.admin;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.client.model.CollectionReply;
import dev.lastro.client.model.CollectionRequest;
import dev.lastro.client.model.ErrorCode;
import dev.lastro.client.model.Items;
import dev.lastro.client.model.ModelSummary;
import dev.lastro.index.collection.CollectionEraser;
import dev.lastro.index.collection.CollectionSettings;
import dev.lastro.index.collection.CollectionStore;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.collection.GenerationSpec;
import dev.lastro.models.registry.Models;
import dev.lastro.protocol.Names;
import dev.lastro.protocol.VersionClock;
import dev.lastro.server.api.collections.KnownCollections;
import dev.lastro.server.api.error.ApiException;
import dev.lastro.server.api.error.Validation;
import dev.lastro.text.language.Language;
import java.time.Clock;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.springframework.stereotype.Service;

/** Lists, creates and deletes collections, and changes their settings. */
@Service
public class CollectionService {

    private static final int SECONDS_IN_A_DAY = 86_400;

    private final CollectionStore store;
    private final KnownCollections known;
    private final Reconfiguration reconfiguration;
    private final Models models;
    private final CollectionEraser eraser;
    private final Clock clock;

    CollectionService(
            CollectionStore store,
            KnownCollections known,
            Reconfiguration reconfiguration,
            Models models,
            CollectionEraser eraser,
            Clock clock) {
        this.store = store;
        this.known = known;
        this.reconfiguration = reconfiguration;
        this.models = models;
        this.eraser = eraser;
        this.clock = clock;
    }

    public Items<CollectionReply> list() {
        return new Items<>(known.all().stream().map(CollectionService::replyOf).toList());
    }

    public CollectionReply get(String collection) {
        return replyOf(known.current(collection));
    }

    public CollectionReply put(String collection, CollectionRequest request) {
        int cacheSeconds =
                Validation.inRange("search_cache_seconds", request.searchCacheSeconds(), 0, 0, SECONDS_IN_A_DAY);
        GenerationSpec spec = GenerationSpec.of(
                embeddingModel(models, requireNonNullElse(request.model(), GenerationSpec.DEFAULT_MODEL)));
        CollectionView view =
                store.ensure(Names.collection(collection), apply(request, CollectionSettings.DEFAULT), spec);
        if (request.model() != null && !request.model().equals(view.active().model())) {
            view = store.startOver(collection, spec);
        }
        if (!apply(request, view.settings()).equals(view.settings())) {
            view = reconfiguration.apply(collection, current -> apply(request, current));
        }
        if (request.searchCacheSeconds() != null
                && cacheSeconds != view.searchCache().toSeconds()) {
            view = store.cacheSearches(collection, cacheSeconds);
        }
        return replyOf(known.remember(view));
    }

    public Items<ModelSummary> models() {
        return new Items<>(
                models.embeddingNames().stream().sorted().map(ModelSummary::new).toList());
    }

    public void delete(String collection) {
        eraser.begin(known.current(collection).name(), VersionClock.microseconds(clock.instant()));
    }

    private static CollectionSettings apply(CollectionRequest request, CollectionSettings settings) {
        return new CollectionSettings(
                request.language() == null ? settings.language() : language(request.language()),
                RedactionSetting.apply(request.redact(), settings.redaction()),
                requireNonNullElse(request.notes(), settings.notes()));
    }

    private static String language(String name) {
        if (name.equals(CollectionSettings.AUTO)) {
            return name;
        }
        return Language.named(name)
                .map(Language::label)
                .orElseThrow(() -> ApiException.invalid("\"language\" must be auto or one of "
                        + Arrays.stream(Language.values()).map(Language::label).collect(Collectors.joining(", "))));
    }

    private static CollectionReply replyOf(CollectionView collection) {
        return new CollectionReply(
                collection.name(),
                collection.active().model(),
                collection.settings().language(),
                RedactionSetting.of(collection.settings().redaction()),
                collection.settings().notes(),
                collection.searchCache().toSeconds(),
                collection.active().id(),
                collection.generations().stream()
                        .map(each -> new CollectionReply.GenerationSummary(each.id(), each.state()))
                        .toList());
    }

    /** The name, if it is that of an embedding model. */
    static String embeddingModel(Models models, String name) {
        if (!models.embeddingNames().contains(name)) {
            throw new ApiException(
                    ErrorCode.UNKNOWN_MODEL,
                    "There is no embedding model " + name + "; there are "
                            + String.join(", ", models.embeddingNames()));
        }
        return name;
    }
}
