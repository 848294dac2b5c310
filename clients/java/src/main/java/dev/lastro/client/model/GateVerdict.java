package dev.lastro.client.model;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the gate found when it compared a generation with the active one.
 *
 * @param method {@code golden} or {@code self_retrieval}
 * @param before with {@code after}, the mean nDCG@10 on the active generation and on this one; null without golden questions
 */
public record GateVerdict(
        boolean passed,
        String method,
        String reason,
        @Nullable Double before,
        @Nullable Double after,
        List<Drop> worse,
        Instant checkedAt) {

    /** A golden question that got worse. */
    public record Drop(String question, String tenant, double before, double after) {}
}
