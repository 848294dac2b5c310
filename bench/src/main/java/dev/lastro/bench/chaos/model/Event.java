package dev.lastro.bench.chaos.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that the run saw. Times are microseconds on one monotonic clock. */
public sealed interface Event {

    long began();

    long ended();

    /** What the sender of a write learned. */
    enum Ack {
        /** It was applied, or a higher version was. */
        SETTLED,
        QUEUED,
        /** It may or may not apply. */
        UNKNOWN,
        /** It was turned away, and must not apply. */
        REFUSED,
        /** A reply that no outage excuses. */
        WRONG;

        public boolean accepts() {
            return this == SETTLED || this == QUEUED;
        }
    }

    /** A write and its acknowledgement. */
    record Sent(long began, long ended, Request.Route route, PlannedWrite write, Ack ack, String reply)
            implements Event {}

    /** A passage in a reply. The draft comes from the metadata, and the marks from the text. */
    record Hit(String id, long version, int draft, List<String> marks) {}

    /**
     * A search that was answered.
     *
     * @param reader the groups that it named
     * @param whole the id of the document whose every passage it asked for, if it did
     */
    record Searched(
            long began,
            long ended,
            String tenant,
            List<String> reader,
            @Nullable String whole,
            int generation,
            List<Hit> hits)
            implements Event {}

    /** A search that was not answered. It is excused by a 503, or by no reply at all. */
    record Unanswered(long began, long ended, String reply, boolean excused) implements Event {}

    /** A fault, with the evidence that it struck or the reason why there is none. */
    record InjectedFault(long began, long ended, Fault fault, boolean struck, String evidence) implements Event {}

    /** The alias moved. */
    record Switched(long began, long ended, int generation) implements Event {}
}
