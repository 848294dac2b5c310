package dev.lastro.client;

import dev.lastro.client.model.ClaimEvent;
import dev.lastro.client.model.EvidenceEvent;

/** Hears of an answer while it is written, on the thread that asked. To stop the answer, throw or interrupt that thread. */
@FunctionalInterface
public interface AnswerListener {

    /** Comes first, and again if the connection breaks and the question is sent again. */
    default void onEvidence(EvidenceEvent evidence) {}

    void onClaim(ClaimEvent claim);
}
