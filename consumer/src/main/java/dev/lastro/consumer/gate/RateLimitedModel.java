package dev.lastro.consumer.gate;

import dev.lastro.models.Admission;
import dev.lastro.models.EmbeddingModel;
import dev.lastro.models.Embeddings;
import dev.lastro.models.ModelException;
import dev.lastro.models.ModelSpec;
import dev.lastro.models.Urgency;
import dev.lastro.models.registry.Models;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An embedding model, called within what its provider allows the fleet. Each call may throw a {@link ModelException}.
 *
 * @param rateLimiter null for a model that runs in process
 */
record RateLimitedModel(
        String name,
        Models models,
        int concurrency,
        @Nullable ProviderRateLimiter rateLimiter) {

    boolean isRemote() {
        return rateLimiter != null;
    }

    EmbeddingModel load() {
        return models.embedding(name);
    }

    int inputsPerRequest() {
        return models.embedderSpec(name).map(ModelSpec.Embedder::batchSize).orElse(1);
    }

    Embeddings embed(List<String> inputs, Urgency urgency, String tenant) {
        return load().embedPassages(
                        inputs, urgency, rateLimiter == null ? Admission.openTo(tenant) : rateLimiter.at(urgency));
    }
}
