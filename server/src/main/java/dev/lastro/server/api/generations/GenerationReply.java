package dev.lastro.server.api.generations;

import dev.lastro.index.collection.Generation;
import dev.lastro.index.collection.ReindexQueue;
import dev.lastro.index.quality.GateVerdict;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A generation and how far it is.
 *
 * @param pending documents whose passages it has yet to make, of which {@code failed} failed at their last try
 * @param progress from 0 to 1; a generation that is still building at 1 is building its HNSW index
 * @param etaSeconds while it is building, at its pace so far
 * @param gate the quality gate's last verdict on it
 */
@Schema(name = "Generation")
record GenerationReply(
        int generation,
        String state,
        String model,
        int maxTokens,
        long documents,
        long pending,
        long failed,
        @Nullable String error,
        double progress,
        @Nullable Long etaSeconds,
        Instant createdAt,
        @Nullable GateVerdict gate) {

    static GenerationReply of(
            Generation generation, ReindexQueue.Backlog backlog, @Nullable GateVerdict gate, Instant now) {
        long done = backlog.documents() - backlog.owed();
        boolean measurable = generation.state() == Generation.State.BUILDING && done > 0;
        return new GenerationReply(
                generation.id(),
                generation.state().label(),
                generation.model(),
                generation.recipe().maxTokens(),
                backlog.documents(),
                backlog.owed(),
                backlog.failing(),
                backlog.error(),
                backlog.documents() == 0 ? 1 : (double) done / backlog.documents(),
                measurable
                        ? Duration.between(generation.createdAt(), now)
                                .multipliedBy(backlog.owed())
                                .dividedBy(done)
                                .toSeconds()
                        : null,
                generation.createdAt(),
                gate);
    }
}
