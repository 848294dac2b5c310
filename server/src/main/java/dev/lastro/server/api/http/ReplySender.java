package dev.lastro.server.api.http;

import dev.lastro.server.api.shedding.ReplyBudget;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.apache.catalina.connector.ClientAbortException;
import org.springframework.stereotype.Component;

/** Sends bytes under the {@link ReplyBudget}. Tomcat drops a reader that stands still, and this one that only trickles. */
@Component
public class ReplySender {

    private static final int CHUNK_BYTES = 64 * 1024;
    private static final Duration HEAD_START = Duration.ofSeconds(10);
    private static final Duration PER_CHUNK = Duration.ofMillis(500);

    private final ReplyBudget budget;
    private final Clock clock;

    ReplySender(ReplyBudget budget, Clock clock) {
        this.budget = budget;
        this.clock = clock;
    }

    /** Throws {@code overloaded} if there is no room. The headers are set only if there is. */
    void send(InputStream bytes, int size, HttpServletResponse response, Runnable setHeaders) throws IOException {
        try (ReplyBudget.Reservation ignored = budget.reserve(size)) {
            setHeaders.run();
            Instant deadline = clock.instant().plus(HEAD_START);
            for (byte[] chunk = bytes.readNBytes(CHUNK_BYTES);
                    chunk.length > 0;
                    chunk = bytes.readNBytes(CHUNK_BYTES)) {
                if (clock.instant().isAfter(deadline)) {
                    throw new ClientAbortException("The client reads too slowly");
                }
                response.getOutputStream().write(chunk);
                deadline = deadline.plus(PER_CHUNK);
            }
        }
    }
}
