package dev.lastro.server.api.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastro.client.model.AnswerReply;
import dev.lastro.client.model.ClaimEvent;
import dev.lastro.client.model.EvidenceEvent;
import dev.lastro.server.api.answer.AnswerEvents;
import dev.lastro.server.api.error.ApiException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Collections;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import tools.jackson.databind.json.JsonMapper;

/** An answer as server-sent events. Nothing is sent before the first, so a request that is refused gets its usual status. */
public final class EventStream implements AnswerEvents {

    private final StreamedReply reply;
    private final JsonMapper json;

    public EventStream(HttpServletResponse response, ReplySender sender, JsonMapper json) {
        this.reply = new StreamedReply(response, sender, MediaType.TEXT_EVENT_STREAM_VALUE);
        this.json = json;
    }

    public static boolean isAcceptedBy(HttpServletRequest request) {
        return Collections.list(request.getHeaders(HttpHeaders.ACCEPT)).stream()
                .anyMatch(types -> types.contains(MediaType.TEXT_EVENT_STREAM_VALUE));
    }

    /** Runs the answer, and ends the stream with its reply or its failure. */
    public void serve(Function<AnswerEvents, AnswerReply> answer) {
        try {
            send("done", answer.apply(this));
        } catch (CancellationException readerLeft) {
            // There is nobody to tell.
        } catch (RuntimeException e) {
            end(e);
        }
    }

    @Override
    public void evidence(EvidenceEvent evidence) {
        send("evidence", evidence);
    }

    @Override
    public void claim(ClaimEvent claim) {
        send("claim", claim);
    }

    @Override
    public void keepAlive() {
        write(":\n\n");
    }

    private void end(RuntimeException failure) {
        if (!reply.hasBegun()) {
            throw failure;
        }
        try {
            send("error", ProblemHandler.problemOf(ApiException.of(failure)));
        } catch (CancellationException readerLeft) {
            // There is nobody to tell.
        }
    }

    private void send(String event, Object data) {
        write("event: " + event + "\ndata: " + json.writeValueAsString(data) + "\n\n");
    }

    private void write(String text) {
        reply.send(text.getBytes(UTF_8));
    }
}
