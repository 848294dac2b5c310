package dev.lastro.server.api.http;

import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.concurrent.CancellationException;
import org.springframework.http.HttpHeaders;
import org.springframework.web.util.ContentCachingResponseWrapper;
import org.springframework.web.util.WebUtils;

/** A reply that is sent in parts as they come, past the {@link ReplyFilter}. */
public final class StreamedReply {

    private final HttpServletResponse response;
    private final ReplySender sender;
    private final String contentType;

    public StreamedReply(HttpServletResponse response, ReplySender sender, String contentType) {
        ContentCachingResponseWrapper buffering =
                WebUtils.getNativeResponse(response, ContentCachingResponseWrapper.class);
        this.response = buffering == null ? response : (HttpServletResponse) buffering.getResponse();
        this.sender = sender;
        this.contentType = contentType + ";charset=UTF-8";
    }

    /** Work that fails after the first part drops the connection, so that the start of a reply cannot pass for all of it. */
    public void serve(Runnable work) {
        try {
            work.run();
            send(new byte[0]);
        } catch (CancellationException readerLeft) {
            throw new CutShortException(readerLeft);
        } catch (RuntimeException e) {
            throw hasBegun() ? new CutShortException(e) : e;
        }
    }

    /** Throws {@link CancellationException} if the client has left. */
    public void send(byte[] bytes) {
        try {
            sender.send(new ByteArrayInputStream(bytes), bytes.length, response, this::setHeaders);
            response.flushBuffer();
        } catch (IOException e) {
            throw new CancellationException("The client left before the reply was whole");
        }
    }

    boolean hasBegun() {
        return response.isCommitted();
    }

    /** It has to reach the server, which is what closes the connection. */
    static final class CutShortException extends RuntimeException {
        private CutShortException(RuntimeException cause) {
            super("A reply was cut short: " + cause.getMessage(), null, false, false);
        }
    }

    private void setHeaders() {
        if (!hasBegun()) {
            response.setContentType(contentType);
            response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
            response.setHeader("X-Accel-Buffering", "no");
        }
    }
}
