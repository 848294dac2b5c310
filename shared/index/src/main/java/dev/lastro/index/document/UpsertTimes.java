package dev.lastro.index.document;

import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.LongStream;

/**
 * When a document's upserts of each kind of version were sent, since it last ended. It tells which kind the document had
 * when a delete was sent, also after the upserts themselves are forgotten.
 */
public record UpsertTimes(long firstNumbered, long firstClocked, long lastClocked) {

    static final UpsertTimes NONE = new UpsertTimes(WriteHistory.NEVER, WriteHistory.NEVER, WriteHistory.NEVER);

    /** Adds the upserts among these writes, and drops whatever was sent up to the ending. */
    UpsertTimes with(List<KnownWrite> writes, long endedAt) {
        LongSummaryStatistics numbered = since(endedAt, writes, /* clocked= */ false, firstNumbered);
        LongSummaryStatistics clocked = since(endedAt, writes, /* clocked= */ true, firstClocked, lastClocked);
        return new UpsertTimes(
                numbered.getCount() == 0 ? WriteHistory.NEVER : numbered.getMin(),
                clocked.getCount() == 0 ? WriteHistory.NEVER : clocked.getMin(),
                clocked.getCount() == 0 ? WriteHistory.NEVER : clocked.getMax());
    }

    /** Whether the upserts sent before then were all without a number. If none is known, those sent since decide. */
    boolean wereClockedAt(long time) {
        return firstClocked != WriteHistory.NEVER
                && (firstNumbered == WriteHistory.NEVER || (firstClocked < time && time <= firstNumbered));
    }

    private static LongSummaryStatistics since(long endedAt, List<KnownWrite> writes, boolean clocked, long... known) {
        LongStream sent = writes.stream()
                .filter(write -> !write.isDelete() && !write.isUnreadable() && write.isClocked() == clocked)
                .mapToLong(KnownWrite::sentAt);
        return LongStream.concat(sent, LongStream.of(known))
                .filter(time -> time > endedAt)
                .summaryStatistics();
    }
}
