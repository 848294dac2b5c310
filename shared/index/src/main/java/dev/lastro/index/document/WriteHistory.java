package dev.lastro.index.document;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rules for writes, as a value with no side effects. The API and the workers {@linkplain #learn learn} of writes and
 * {@linkplain #apply apply} them in any order and any number of times, and the history ends the same.
 *
 * <p>A delete without a version <em>ends</em> the document: what was sent before it is stale, and what is sent after it
 * starts afresh. Among the writes since the last ending the highest version wins, and a delete wins a tie.
 *
 * <p>A write that loses to one sent before it is <em>superseded</em>. It is stale, but it stays pending, because an
 * ending that was sent between the two may still be on its way.
 *
 * @param endedAt when the last ending was sent
 *
 * @param applied the write whose text or tombstone is stored. Its text is hidden if the document has ended since
 * @param pending the writes that are queued, waiting, failed or superseded
 */
public record WriteHistory(
        long endedAt, UpsertTimes upserts, @Nullable KnownWrite applied, List<KnownWrite> pending) {

    public static final long NEVER = -1;

    /** Keeps a document's row small. Only writes with different groups, or sent out of order, count towards it. */
    static final int MAX_PENDING = 32;

    private static final Comparator<KnownWrite> BY_SENDING = Comparator.comparingLong(KnownWrite::sentAt);

    /** What applying the write would do now. */
    public Verdict judge(KnownWrite write) {
        return learn(write).verdictOn(write);
    }

    /** From here on, readers whom the write excludes are kept out, whatever becomes of it. */
    public WriteHistory learn(KnownWrite write) {
        List<KnownWrite> known = new ArrayList<>(pending);
        KnownWrite earlier = known.stream().filter(write::repeats).findFirst().orElse(null);
        if (earlier == null) {
            known.add(write);
        } else if (earlier.sentAt() < write.sentAt() || (earlier.sentAt() == write.sentAt() && write.error() != null)) {
            known.set(
                    known.indexOf(earlier),
                    write.withDisplaced(earlier.displaced()).admittingOnly(earlier.groups()));
        }
        return new WriteHistory(endedAt, upserts, applied, known).withEndings().compacted();
    }

    /** For a write that was judged {@link Verdict#APPLY} or {@link Verdict#UNCHANGED}. */
    public WriteHistory apply(KnownWrite write) {
        WriteHistory learned = learn(write);
        Stream<KnownWrite> replaced = Optional.ofNullable(learned.applied).map(old -> old.withDisplaced(true)).stream();
        List<KnownWrite> known =
                Stream.concat(learned.pending.stream(), replaced).toList();
        return new WriteHistory(learned.endedAt, learned.upserts, write.withSentAt(write.sentAt()), known)
                .withEndings()
                .compacted();
    }

    /** Drops a write that will never be applied and must not restrict anyone. */
    public WriteHistory forget(KnownWrite write) {
        return new WriteHistory(
                endedAt,
                upserts,
                applied,
                pending.stream().filter(other -> !isSame(other, write)).toList());
    }

    /** Ends the document after every write known, and keeps nothing but the time. */
    public WriteHistory purge(long now) {
        return new WriteHistory(Math.max(now, lastSentAt()), UpsertTimes.NONE, null, List.of());
    }

    /** The lists of groups that a reader needs a group from, beside the applied write's own. */
    public List<List<String>> restrictions() {
        if (applied == null || applied.isDelete()) {
            return List.of();
        }
        if (current() == null) {
            return List.of(List.of());
        }
        List<String> own = applied.groups();
        return awaited()
                .flatMap(write -> Stream.ofNullable(write.groups()))
                .filter(groups -> own == null || !groups.containsAll(own))
                .distinct()
                .toList();
    }

    /** Whether a sender in these groups could find the document, by the restrictions that were sent before then. */
    public boolean admits(List<String> groups, long sentAt) {
        return awaited()
                .filter(write -> write.sentAt() < sentAt)
                .map(KnownWrite::groups)
                .allMatch(allowed -> allowed == null || allowed.isEmpty() || !Collections.disjoint(allowed, groups));
    }

    /** The pending write that the document's state is about: the highest of the kind that was sent last. */
    public Optional<KnownWrite> latestPending() {
        return awaited()
                .max(BY_SENDING)
                .flatMap(last -> awaited()
                        .filter(write -> write.isClocked() == last.isClocked())
                        .max(Comparator.comparingLong(
                                        (KnownWrite write) -> write.version().number())
                                .thenComparing(BY_SENDING)));
    }

    public boolean isSuperseded(KnownWrite write) {
        return pending.stream().anyMatch(other -> isSame(other, write)) && verdictOn(write) == Verdict.STALE;
    }

    /** Whether another write of the same version is queued, so that only the queue can tell which came first. */
    public boolean isContested(KnownWrite write) {
        return awaited()
                .anyMatch(other ->
                        other.error() == null && other.version().equals(write.version()) && !other.repeats(write));
    }

    /** A write that is sent after this time comes after all that is known. */
    public long lastSentAt() {
        return Math.max(endedAt, lastSent(Stream.concat(pending.stream(), Stream.ofNullable(applied))));
    }

    private Verdict verdictOn(KnownWrite write) {
        KnownWrite current = current();
        if (write.sentAt() <= endedAt) {
            return write.isDelete() && write.sentAt() == endedAt && current == null ? Verdict.APPLY : Verdict.STALE;
        }
        if (certain().anyMatch(other -> other.overtakes(write))) {
            return Verdict.STALE;
        }
        if (current == null || write.isDelete()) {
            return Verdict.APPLY;
        }
        if (write.isClocked() != current.isClocked()) {
            return Verdict.VERSION_KIND_MISMATCH;
        }
        if (Objects.equals(write.fingerprint(), current.fingerprint())) {
            return Verdict.UNCHANGED;
        }
        return write.version().equals(current.version()) ? Verdict.VERSION_CONFLICT : Verdict.APPLY;
    }

    /** One ending can show a later delete to be one too, so they are taken in the order of their sending. */
    private WriteHistory withEndings() {
        List<KnownWrite> known =
                Stream.concat(pending.stream(), Stream.ofNullable(applied)).toList();
        WriteHistory history = new WriteHistory(endedAt, upserts.with(known, endedAt), applied, pending);
        for (KnownWrite write : known.stream().sorted(BY_SENDING).toList()) {
            if (history.isEndedBy(write)) {
                history =
                        new WriteHistory(write.sentAt(), history.upserts.with(known, write.sentAt()), applied, pending);
            }
        }
        return history;
    }

    /** A delete without a version is an ending. So is a numbered one, if the document's versions came from a clock. */
    private boolean isEndedBy(KnownWrite write) {
        KnownWrite current = current();
        boolean holdsClocked = current != null && current.isClocked() && current.sentAt() < write.sentAt();
        return write.isDelete()
                && write.sentAt() > endedAt
                && (write.isClocked() || holdsClocked || upserts.wereClockedAt(write.sentAt()));
    }

    /** Drops the pending writes that can no longer matter, and counts a repeat of the applied one as applied. */
    private WriteHistory compacted() {
        KnownWrite stored = applied;
        if (stored != null && current() != null) {
            long last = Math.max(stored.sentAt(), lastSent(pending.stream().filter(stored::repeats)));
            stored = stored.withSentAt(last);
        }
        WriteHistory merged = new WriteHistory(endedAt, upserts, stored, pending);
        return new WriteHistory(
                endedAt,
                upserts,
                stored,
                merged.bounded(pending.stream().filter(merged::canMatter).toList()));
    }

    private boolean canMatter(KnownWrite write) {
        if (applied != null
                && applied.sentAt() >= write.sentAt()
                && (applied.repeats(write)
                        || (write.isUnreadable() && applied.version().equals(write.version())))) {
            return false;
        }
        if (write.sentAt() <= endedAt) {
            return verdictOn(write) == Verdict.APPLY;
        }
        // An upsert may fail, so it stands in only for one that restricts no more than it does.
        Stream<KnownWrite> alike = pending.stream()
                .filter(other -> !write.isDelete() && !write.displaced() && other.isClocked() == write.isClocked())
                .filter(other -> Objects.equals(other.groups(), write.groups()));
        return Stream.concat(certain(), alike)
                .noneMatch(other -> other.overtakes(write) && other.sentAt() >= write.sentAt());
    }

    /** Past the bound, the oldest superseded upsert is given up, or else one of the two oldest stands for both. */
    private List<KnownWrite> bounded(List<KnownWrite> writes) {
        if (writes.size() <= MAX_PENDING) {
            return writes;
        }
        List<KnownWrite> kept = new ArrayList<>(writes);
        kept.sort(Comparator.comparing((KnownWrite write) -> verdictOn(write) != Verdict.STALE)
                .thenComparing(KnownWrite::isDelete)
                .thenComparingLong(KnownWrite::sentAt));
        KnownWrite first = kept.removeFirst();
        if (verdictOn(first) != Verdict.STALE) {
            KnownWrite second = kept.removeFirst();
            kept.add(
                    first.overtakes(second)
                            ? first.admittingOnly(second.groups())
                            : second.admittingOnly(first.groups()));
        }
        return kept;
    }

    /** The applied write, unless the document has ended since it was sent. */
    private @Nullable KnownWrite current() {
        return applied != null && applied.sentAt() > endedAt ? applied : null;
    }

    /** The writes since the ending that make lower ones stale: those that have been applied, and the deletes. */
    private Stream<KnownWrite> certain() {
        return Stream.concat(
                Stream.ofNullable(current()),
                pending.stream().filter(write -> (write.isDelete() || write.displaced()) && write.sentAt() > endedAt));
    }

    private Stream<KnownWrite> awaited() {
        return pending.stream().filter(write -> verdictOn(write) != Verdict.STALE);
    }

    private static boolean isSame(KnownWrite one, KnownWrite other) {
        return one.repeats(other) && one.sentAt() == other.sentAt();
    }

    private static long lastSent(Stream<KnownWrite> writes) {
        return writes.mapToLong(KnownWrite::sentAt).max().orElse(NEVER);
    }
}
