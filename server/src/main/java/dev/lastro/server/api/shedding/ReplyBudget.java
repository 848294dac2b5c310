package dev.lastro.server.api.shedding;

import dev.lastro.client.model.ErrorCode;
import dev.lastro.server.api.ApiSettings;
import dev.lastro.server.api.error.ApiException;
import org.springframework.stereotype.Component;

/** Bounds the bytes of replies that wait, for a slow reader or for a chat model. */
@Component
public class ReplyBudget {

    /** A socket's buffer takes a reply of this size at once. */
    private static final int FREE_BYTES = 64 * 1024;

    private static final int LARGE_BYTES = 1 << 20;

    /** What large replies may fill, so that they cannot crowd out ordinary ones. */
    private static final double LARGE_SHARE = 0.75;

    /** Gives the bytes back. */
    public interface Reservation extends AutoCloseable {
        @Override
        void close();
    }

    private final long capacity;
    private long used;

    ReplyBudget(ApiSettings settings) {
        this.capacity = settings.replyMemory().toBytes();
    }

    /** Throws {@code overloaded} if there is no room. With nothing else waiting, any size has room. */
    public Reservation reserve(long bytes) {
        if (bytes <= FREE_BYTES) {
            return () -> {};
        }
        if (!tryTake(bytes)) {
            throw ApiException.unavailable(
                    ErrorCode.OVERLOADED,
                    "The API holds as many large replies as it may; try again shortly, or ask for less");
        }
        return () -> giveBack(bytes);
    }

    private synchronized boolean tryTake(long bytes) {
        boolean fits = used == 0 || used + bytes <= (bytes > LARGE_BYTES ? LARGE_SHARE * capacity : capacity);
        used += fits ? bytes : 0;
        return fits;
    }

    private synchronized void giveBack(long bytes) {
        used -= bytes;
    }
}
