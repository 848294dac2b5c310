package dev.lastro.consumer.indexing;

import dev.lastro.models.Urgency;
import dev.lastro.protocol.Limits;
import org.springframework.stereotype.Component;

/**
 * Bounds the heap that documents take while they are indexed, by their text: a message's size says little of that, as a
 * small file can hold megabytes. Live work has a budget of its own, so that it never waits for bulk work.
 */
@Component
public class TextMemory {

    /** Up to two bytes a character, in the text as read, cleaned and redacted, in its passages, and in their headed copies. */
    private static final int BYTES_PER_CHARACTER = 12;

    /** A parser's UTF-8, and the string that is made of it. */
    private static final int BYTES_PER_BYTE_RECEIVED = 3;

    /** The lanes' threads are too few for texts under this size to fill a heap. */
    private static final int SMALL_TEXT = 256 * 1024;

    private static final int LIVE_PERCENT = 10;
    private static final int BULK_PERCENT = 25;

    private final MemoryBudget live = new MemoryBudget(percentOfHeap(LIVE_PERCENT));
    private final MemoryBudget bulk = new MemoryBudget(percentOfHeap(BULK_PERCENT));
    private final long largestText;

    TextMemory(Limits limits) {
        this.largestText = (long) BYTES_PER_BYTE_RECEIVED * limits.textBytes();
    }

    public Hold hold(Urgency urgency) {
        return new Hold((urgency == Urgency.LIVE ? live : bulk).reservation());
    }

    private static long percentOfHeap(int percent) {
        return Runtime.getRuntime().maxMemory() / 100 * percent;
    }

    /** The room of one batch. */
    public final class Hold implements AutoCloseable {

        private final MemoryBudget.Reservation reservation;

        private Hold(MemoryBudget.Reservation reservation) {
            this.reservation = reservation;
        }

        /** Waits for room to receive whatever text a file may yield. */
        void forExtraction() {
            reservation.resize(largestText);
        }

        /** Waits for room to index this much text. */
        public void forText(long characters) {
            reservation.resize(characters <= SMALL_TEXT ? 0 : characters * BYTES_PER_CHARACTER);
        }

        @Override
        public void close() {
            reservation.close();
        }
    }
}
