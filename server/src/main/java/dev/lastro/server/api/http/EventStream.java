package dev.lastro.server.api.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastro.client.model.AnswerReply;
import dev.lastro.client.model.ClaimEvent;
import dev.lastro.client.model.EvidenceEvent;
import dev.lastro.server.api.answer.AnswerEvents;
import dev.lastro.server.api.error.ApiException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Collections;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.web.util.ContentCachingResponseWrapper;
import org.springframework.web.util.WebUtils;
import tools.jackson.databind.json.JsonMapper;

/** An answer as server-sent events. Nothing is sent before the first, so a request that is refused gets its usual status. */
public final class EventStream implements AnswerEvents {

    private final HttpServletResponse response;
    private final ReplySender sender;
    private final JsonMapper json;

    public EventStream(HttpServletResponse response, ReplySender sender, JsonMapper json) {
        ContentCachingResponseWrapper buffering =
                WebUtils.getNativeResponse(response, ContentCachingResponseWrapper.class);
        this.response = buffering == null ? response : (HttpServletResponse) buffering.getResponse();
        this.sender = sender;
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
        if (!response.isCommitted()) {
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
        byte[] bytes = text.getBytes(UTF_8);
        try {
            sender.send(new ByteArrayInputStream(bytes), bytes.length, response, this::setHeaders);
            response.flushBuffer();
        } catch (IOException e) {
            throw new CancellationException("The client left before the answer was whole");
        }
    }

    /** The last one stops nginx from holding the events back. */
    private void setHeaders() {
        if (!response.isCommitted()) {
            response.setContentType(MediaType.TEXT_EVENT_STREAM_VALUE + ";charset=UTF-8");
            response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
            response.setHeader("X-Accel-Buffering", "no");
        }
    }
}
