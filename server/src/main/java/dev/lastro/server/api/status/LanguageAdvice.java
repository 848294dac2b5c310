package dev.lastro.server.api.status;

import dev.lastro.client.model.GenerationState;
import dev.lastro.client.model.Items;
import dev.lastro.client.model.Role;
import dev.lastro.index.collection.CollectionSettings;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.statistics.CorpusStatistics;
import dev.lastro.models.ModelSpec;
import dev.lastro.models.registry.Models;
import dev.lastro.runtime.job.PeriodicJob;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.collections.KnownCollections;
import dev.lastro.text.language.Language;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Says when a collection has filled with languages that its model does not know, and how to rebuild it. */
@Service
public class LanguageAdvice implements PeriodicJob {

    private static final Duration INTERVAL = Duration.ofSeconds(3);

    private static final int MIN_PASSAGES = 10;
    private static final double MIN_SHARE = 0.2;

    private final KnownCollections collections;
    private final CorpusStatistics statistics;
    private final Models models;
    private volatile List<String> current = List.of();

    LanguageAdvice(KnownCollections collections, CorpusStatistics statistics, Models models) {
        this.collections = collections;
        this.statistics = statistics;
        this.models = models;
    }

    /** For a writer, about their own tenant's part of the collection. */
    public Items<String> forTenant(Caller caller, String collection) {
        caller.require(Role.WRITE);
        return new Items<>(
                about(collections.current(collection), caller.tenant()).stream().toList());
    }

    /** About whole collections, as of a few seconds ago. Status must answer while PostgreSQL hangs, so it reads nothing. */
    List<String> current() {
        return current;
    }

    @Override
    public Duration run() {
        current = collections.all().stream()
                .flatMap(collection -> about(collection, null).stream())
                .toList();
        return INTERVAL;
    }

    /** Nothing, once a generation with another model is there or on its way. */
    private Optional<String> about(CollectionView collection, @Nullable String tenant) {
        String model = collection.active().model();
        ModelSpec.Inputs inputs =
                models.embedderSpec(model).map(ModelSpec.Embedder::inputs).orElse(null);
        if (inputs == null
                || inputs.languages() == null
                || collection.generations().stream()
                        .anyMatch(other -> !other.model().equals(model) && other.state() != GenerationState.PREVIOUS)) {
            return Optional.empty();
        }
        Map<Language, Long> passages = statistics.languages(collection.active().id(), tenant);
        long all = passages.values().stream().mapToLong(count -> count).sum();
        passages.keySet()
                .removeIf(language -> language == Language.SIMPLE
                        ? !collection.settings().language().equals(CollectionSettings.AUTO)
                        : inputs.knows(language.label()));
        long unknown = passages.values().stream().mapToLong(count -> count).sum();
        if (unknown < MIN_PASSAGES || unknown < MIN_SHARE * all) {
            return Optional.empty();
        }
        Language commonest = Collections.max(passages.entrySet(), Map.Entry.comparingByValue())
                .getKey();
        String named = commonest == Language.SIMPLE
                ? "other languages"
                : commonest.name().charAt(0) + commonest.label().substring(1);
        return Optional.of(
                "Much of the collection %1$s is in %2$s, which its model %3$s does not know, so that text is found mostly by keywords. Run `lastro rebuild --collection %1$s --model multilingual`, and then `lastro switch --collection %1$s`."
                        .formatted(collection.name(), named, model));
    }
}
