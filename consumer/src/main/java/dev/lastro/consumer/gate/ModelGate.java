package dev.lastro.consumer.gate;

import static dev.lastro.consumer.gate.ModelHealth.reason;

import dev.lastro.consumer.failure.Failure;
import dev.lastro.consumer.failure.FailureException;
import dev.lastro.index.collection.Generation;
import dev.lastro.index.collection.ModelSignature;
import dev.lastro.models.EmbeddingModel;
import dev.lastro.models.Embeddings;
import dev.lastro.models.ModelException;
import dev.lastro.models.Urgency;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One model as the worker uses it: it embeds for a generation, and tells the model's failures from a document's. */
public final class ModelGate {

    private final RateLimitedModel model;
    private final ModelHealth health;

    ModelGate(RateLimitedModel model, ModelHealth health) {
        this.model = model;
        this.health = health;
    }

    /** The model, to count tokens with. */
    public EmbeddingModel model() {
        try {
            return model.load();
        } catch (ModelException e) {
            throw health.close(e);
        }
    }

    /** What answers under the model's name at this moment. */
    public ModelSignature freshSignature() {
        return health.freshSignature();
    }

    /** The most texts that {@link #embed} should be given at once: one request's worth, beside the probe text. */
    public int textsAtOnce() {
        return Math.max(1, model.inputsPerRequest() - 1);
    }

    /** How many calls are worth making side by side. A model in process uses every core for one. */
    public int callsAtOnce() {
        return model.concurrency();
    }

    /**
     * Embeds texts for a generation. A provider can swap the model behind a name at any moment, so the probe text goes
     * last in every remote call, and vectors are used only if it came back as the generation knows it.
     */
    public Embeddings embed(Generation generation, List<String> texts, Urgency urgency, String tenant) {
        health.refuseUnlessSame(health.signature(), generation);
        List<String> inputs = model.isRemote()
                ? Stream.concat(texts.stream(), Stream.of(ModelSignature.PROBE_TEXT))
                        .toList()
                : texts;
        Embeddings embeddings = call(inputs, urgency, tenant);
        if (model.isRemote()) {
            health.refuseUnlessSame(health.note(embeddings), generation);
        }
        return new Embeddings(embeddings.vectors().subList(0, texts.size()), embeddings.tokens());
    }

    ModelHealth health() {
        return health;
    }

    private Embeddings call(List<String> inputs, Urgency urgency, String tenant) {
        // A model in process orders its own work by urgency, passage by passage; a permit would only get in its way.
        try (ConcurrencyLimiter.Permit permit = model.isRemote() ? health.enter(urgency, tenant) : null) {
            try {
                Embeddings embeddings = model.embed(inputs, urgency, tenant);
                if (permit != null) {
                    permit.succeeded();
                }
                return embeddings;
            } catch (ModelException e) {
                throw classify(e, permit);
            }
        }
    }

    private FailureException classify(ModelException failure, ConcurrencyLimiter.@Nullable Permit permit) {
        return switch (failure.kind()) {
            case REJECTED, TIMEOUT, SERVER_ERROR, MALFORMED_REPLY -> blame(failure, permit);
            case BUSY, DOWNLOADING, UNREACHABLE, UNAUTHORIZED, NOT_FOUND, RATE_LIMITED, QUOTA_EXHAUSTED, CIRCUIT_OPEN ->
                health.close(failure);
        };
    }

    /** Only if the probe text gets an answer can the failure be laid on the documents. */
    private FailureException blame(ModelException failure, ConcurrencyLimiter.@Nullable Permit permit) {
        health.refuseIfDown();
        try {
            health.askAfter(failure);
        } catch (ModelException probeFailure) {
            return health.close(probeFailure);
        }
        if (failure.kind() == ModelException.Kind.REJECTED) {
            return new FailureException(new Failure.Permanent(Failure.Stage.EMBED, "model_rejected", reason(failure)));
        }
        if (permit != null) {
            permit.failed();
        }
        return new FailureException(new Failure.Transient(
                Failure.Stage.EMBED, "model_" + failure.kind().code(), reason(failure)));
    }
}
