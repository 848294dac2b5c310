package dev.lastro.bench.chaos.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The model of one document: it holds the highest version that was applied, and that never falls. */
final class Register {

    private record Sighting(long at, long version) {}

    private final List<Event.Sent> sends = new ArrayList<>();
    private final List<Sighting> sightings = new ArrayList<>();

    void sent(Event.Sent sent) {
        sends.add(sent);
        if (sent.ack() == Event.Ack.SETTLED) {
            seen(sent.ended(), sent.write().version());
        }
    }

    void seen(long at, long version) {
        sightings.add(new Sighting(at, version));
    }

    /** The write of this version, if it can have been applied by then. */
    Optional<PlannedWrite> possible(long version, long by) {
        return possibleBy(by).filter(write -> write.version() == version).findAny();
    }

    /**
     * The version that a search which begins then cannot go back behind, or 0. Restarting numbers have none: until the
     * delete between two lives arrives, the earlier life's higher number wins.
     */
    long floor(long before) {
        return is(PlannedWrite.Versioning.RESTARTING) ? 0 : seenBefore(before);
    }

    /** The acknowledgement, before then, of a write after this one that denies the reader. */
    Optional<Event.Sent> denial(PlannedWrite found, List<String> reader, long before, Predicate<Event.Sent> binding) {
        return sends.stream()
                .filter(sent -> sent.ended() < before
                        && sent.write().version() > found.version()
                        && sent.write().denies(reader))
                .filter(sent -> !outnumbers(found, sent.write()))
                .filter(binding)
                .findFirst();
    }

    /** The place of the version that the API states. A tombstone has no metadata, so it is taken for the last delete. */
    long placeOfTombstone(long stated) {
        return is(PlannedWrite.Versioning.NUMBERED)
                ? stated
                : possibleBy(Long.MAX_VALUE)
                        .filter(PlannedWrite::deletes)
                        .mapToLong(PlannedWrite::version)
                        .max()
                        .orElse(stated);
    }

    private static boolean outnumbers(PlannedWrite found, PlannedWrite later) {
        return found.stated() != null && later.stated() != null && found.stated() > later.stated();
    }

    private boolean is(PlannedWrite.Versioning versioning) {
        return sends.stream().anyMatch(sent -> sent.write().versioning() == versioning);
    }

    private long seenBefore(long before) {
        return sightings.stream()
                .filter(sighting -> sighting.at() < before)
                .mapToLong(Sighting::version)
                .max()
                .orElse(0);
    }

    /** The lowest version that the document may end on, or 0. */
    long highestAccepted() {
        LongStream accepted = sends.stream()
                .filter(sent -> sent.ack().accepts())
                .mapToLong(sent -> sent.write().version());
        return Math.max(accepted.max().orElse(0), seenBefore(Long.MAX_VALUE));
    }

    boolean isDelete(long version) {
        return possible(version, Long.MAX_VALUE).filter(PlannedWrite::deletes).isPresent();
    }

    /** Whether a search between these times may find nothing of the document. */
    boolean mayBeAbsent(List<String> reader, long from, long to) {
        long floor = floor(from);
        return floor == 0 || possibleBy(to).anyMatch(write -> write.denies(reader) && write.version() >= floor);
    }

    private Stream<PlannedWrite> possibleBy(long time) {
        return sends.stream()
                .filter(sent -> sent.ack() != Event.Ack.REFUSED && sent.began() <= time)
                .map(Event.Sent::write);
    }
}
