package dev.lastro.server.api.answer;

import dev.lastro.client.model.AnswerReply.Source;
import dev.lastro.client.model.ClaimEvent;
import dev.lastro.client.model.EvidenceEvent;
import dev.lastro.server.api.traces.Tracer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps a reader up to date with one answer, and sends nothing twice. */
final class AnswerProgress {

    private final @Nullable AnswerEvents events;
    private final List<ClaimEvent> sent = new ArrayList<>();
    private boolean hasEvidence;

    /** With null, nobody is told anything. */
    AnswerProgress(@Nullable AnswerEvents events) {
        this.events = events;
    }

    boolean isWatched() {
        return events != null;
    }

    void evidence(Evidence evidence, Supplier<List<Source>> sources) {
        if (events != null && !hasEvidence) {
            hasEvidence = true;
            events.evidence(new EvidenceEvent(
                    sources.get(), evidence.asked().text(), evidence.found().degraded(), Tracer.currentId()));
        }
    }

    /** Takes the answer's claims so far, and sends them from the first that the reader does not have. */
    void claims(List<ClaimEvent> claims) {
        for (ClaimEvent claim : claims) {
            if (events != null && (claim.index() >= sent.size() || !claim.equals(sent.get(claim.index())))) {
                sent.subList(claim.index(), sent.size()).clear();
                sent.add(claim);
                events.claim(claim);
            }
        }
    }

    void keepAlive() {
        if (events != null) {
            events.keepAlive();
        }
    }
}
