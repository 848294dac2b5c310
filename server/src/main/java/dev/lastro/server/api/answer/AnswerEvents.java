package dev.lastro.server.api.answer;

import dev.lastro.client.model.ClaimEvent;
import dev.lastro.client.model.EvidenceEvent;

/** Where the parts of a streamed answer go. A method throws {@link java.util.concurrent.CancellationException} if the reader has left. */
public interface AnswerEvents {

    void evidence(EvidenceEvent evidence);

    void claim(ClaimEvent claim);

    /** Called while there is nothing to send, since only a write finds out that the reader has left. */
    void keepAlive();
}
