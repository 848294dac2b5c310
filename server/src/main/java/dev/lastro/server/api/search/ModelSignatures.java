package dev.lastro.server.api.search;

import com.github.benmanes.caffeine.cache.AsyncLoadingCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.lastro.index.collection.Generation;
import dev.lastro.index.collection.ModelSignature;
import dev.lastro.models.Admission;
import dev.lastro.models.EmbeddingModel;
import dev.lastro.models.Embeddings;
import dev.lastro.models.ModelSpec;
import dev.lastro.models.Urgency;
import dev.lastro.models.registry.Models;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Knows what answers under each model's name: for good if it runs in process, for a few seconds if it does not. */
final class ModelSignatures {

    private static final Duration RECHECK_AFTER = Duration.ofSeconds(2);
    private static final Duration TRUSTED_FOR = Duration.ofSeconds(5);

    private final Models models;
    private final Map<String, ModelSignature> local = new ConcurrentHashMap<>();
    private final AsyncLoadingCache<String, ModelSignature> remote;

    ModelSignatures(Models models) {
        this.models = models;
        this.remote = Caffeine.newBuilder()
                .refreshAfterWrite(RECHECK_AFTER)
                .expireAfterWrite(TRUSTED_FOR)
                .executor(Thread::startVirtualThread)
                .buildAsync(this::probe);
    }

    boolean isRemote(String model) {
        return models.embedderSpec(model)
                .filter(ModelSpec.Remote.class::isInstance)
                .isPresent();
    }

    /** The signature of what answers for the generation's model. A model in process is loaded before this returns. */
    CompletableFuture<ModelSignature> answering(Generation generation) {
        String model = generation.model();
        if (!isRemote(model)) {
            return CompletableFuture.completedFuture(local.computeIfAbsent(model, this::probe));
        }
        // What is remembered may be from before the model came back, or before this generation adopted it.
        return remote.get(model)
                .thenCompose(known -> known.matches(generation.signature())
                        ? CompletableFuture.completedFuture(known)
                        : remote.synchronous().refresh(model));
    }

    private ModelSignature probe(String name) {
        EmbeddingModel model = models.embedding(name);
        Embeddings probe = model.embedPassages(List.of(ModelSignature.PROBE_TEXT), Urgency.LIVE, Admission.OPEN);
        return new ModelSignature(model.identity(), probe.vectors().getFirst());
    }
}
