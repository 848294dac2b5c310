package dev.lastro.server.api.search;

import dev.lastro.index.collection.Generation;
import dev.lastro.index.collection.ModelSignature;
import dev.lastro.models.Embeddings;
import dev.lastro.models.ModelException;
import dev.lastro.models.registry.Models;
import dev.lastro.text.language.Language;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.springframework.stereotype.Component;

/** Embeds a query with a generation's own model, or not at all: another model's vector would match in silence. */
@Component
public class QueryEmbedder {

    private final Models models;
    private final ModelSignatures signatures;
    private final Baselines baselines;
    private final Map<Integer, String> problems = new ConcurrentHashMap<>();

    QueryEmbedder(Models models, Baselines baselines) {
        this.baselines = baselines;
        this.models = models;
        this.signatures = new ModelSignatures(models);
    }

    /** Why this process's last query for the generation went without a vector, if it did. */
    public Optional<String> problem(Generation generation) {
        return Optional.ofNullable(problems.get(generation.id()));
    }

    /** Loads a model that runs in process, which takes seconds that its first query could not spare. */
    void warm(Generation generation) {
        if (generation.signature() != null && !isRemote(generation)) {
            try {
                signatures.answering(generation).join();
                baselines.prepare(generation);
            } catch (ModelException e) {
                problems.put(generation.id(), String.valueOf(e.getMessage()));
            }
        }
    }

    boolean isRemote(Generation generation) {
        return signatures.isRemote(generation.model());
    }

    boolean knows(Generation generation, Language language) {
        return models.embedderSpec(generation.model())
                .filter(spec -> spec.inputs().knows(language.label()))
                .isPresent();
    }

    /** Empty if the model is down, too slow, or not the one that the generation was made with. */
    public Optional<Embeddings> embed(Generation generation, String text, Duration timeout) {
        String name = generation.model();
        try {
            long deadline = System.nanoTime() + timeout.toNanos();
            CompletableFuture<ModelSignature> answering = signatures.answering(generation);
            Embeddings query = models.embedding(name).embedQuery(text, timeout);
            ModelSignature signature = answering.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            if (signature.matches(generation.signature())
                    && query.vectors().getFirst().length == signature.dimensions()) {
                problems.remove(generation.id());
                return Optional.of(query);
            }
            return without(
                    generation,
                    "Model " + name + " is not the model that generation " + generation.id() + " was made with");
        } catch (ModelException e) {
            return without(generation, String.valueOf(e.getMessage()));
        } catch (ExecutionException | TimeoutException e) {
            return without(generation, "Model " + name + " did not answer its probe");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        }
    }

    private Optional<Embeddings> without(Generation generation, String problem) {
        problems.put(generation.id(), problem);
        return Optional.empty();
    }
}
