package dev.lastro.index.document;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.protocol.Version;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WriteHistoryTest {

    private static final WriteHistory EMPTY = new WriteHistory(WriteHistory.NEVER, UpsertTimes.NONE, null, List.of());

    private static final List<List<String>> READERS = List.of(List.of(), List.of("a"), List.of("b"), List.of("a", "b"));
    private static final List<List<String>> AUDIENCES =
            Arrays.asList(null, null, List.of("a"), List.of("b"), List.of("a", "b"));

    @Test
    void anyOrderAndAnyDuplicationEndInOneStateAndNeverShowWhatAKnownWriteDenies() {
        for (int seed = 0; seed < 5_000; seed++) {
            Random random = new Random(seed);
            List<KnownWrite> sent = history(random);
            Delivery run = new Delivery();
            List<Runnable> steps = new ArrayList<>();
            for (KnownWrite write : sent) {
                for (int copies = 1 + random.nextInt(2); copies > 0; copies--) {
                    steps.add(() -> run.deliver(write));
                }
                if (random.nextBoolean()) {
                    steps.add(() -> run.announce(write));
                }
            }
            Collections.shuffle(steps, random);

            for (Runnable step : steps) {
                step.run();
                run.retryLetters(random);
                assertNoLeak(run, seed);
            }
            run.drainLetters();

            KnownWrite expected = winner(sent);
            KnownWrite applied = run.history.applied();
            assertThat(applied.fingerprint()).as("seed %d: %s", seed, sent).isEqualTo(expected.fingerprint());
            assertThat(applied.version()).as("seed %d: %s", seed, sent).isEqualTo(expected.version());
            assertThat(run.history.restrictions()).as("seed %d", seed).isEmpty();
            assertThat(run.history.latestPending()).as("seed %d", seed).isEmpty();
        }
    }

    @Test
    void twoUpsertsOfOneVersionAdmitOnlyThoseWhomBothDoInEitherOrder() {
        KnownWrite open = upsert(3, 1, null);
        KnownWrite restricted = upsert(3, 2, List.of("a"));

        for (List<KnownWrite> order : List.of(List.of(open, restricted), List.of(restricted, open))) {
            Delivery run = new Delivery();
            order.forEach(run::deliver);
            order.forEach(run::deliver);

            assertThat(READERS.stream().filter(reader -> finds(run.history, reader)))
                    .containsExactly(List.of("a"), List.of("a", "b"));
            assertThat(run.history.latestPending().orElseThrow().error()).isEqualTo("version_conflict");
        }
    }

    @Test
    void aPendingWriteLeavesTheTextToThoseWhomBothVersionsAdmit() {
        WriteHistory history = EMPTY.apply(upsert(1, 1, List.of("a")));

        assertThat(history.learn(upsert(2, 2, List.of("a", "b"))).restrictions())
                .isEmpty();
        assertThat(READERS.stream().filter(reader -> finds(history.learn(upsert(2, 2, List.of("b"))), reader)))
                .containsExactly(List.of("a", "b"));
    }

    @Test
    void manyPendingWritesTakeBoundedRoomAndStillRestrict() {
        WriteHistory history = EMPTY.apply(upsert(0, 0, null)).learn(upsert(1, 1, List.of("b")));
        for (int version = 2; version < 200; version++) {
            history = history.learn(upsert(version, version, List.of("a", "group-" + version)));
        }

        assertThat(history.pending()).hasSize(WriteHistory.MAX_PENDING);
        assertThat(finds(history, List.of("a"))).isFalse();
        assertThat(history.apply(upsert(200, 200, null)).pending()).isEmpty();
    }

    @Test
    void aClockVersionedDocumentStartsAfreshEvenIfItsNumberedDeleteOvertookItsFirstUpsert() {
        WriteHistory deleted = EMPTY.apply(KnownWrite.delete(Version.numbered(7), 2));

        assertThat(deleted.judge(KnownWrite.upsert(Version.clock(3), 3, "again", null)))
                .isEqualTo(Verdict.APPLY);
        assertThat(deleted.judge(KnownWrite.upsert(Version.clock(1), 1, "first", null)))
                .isEqualTo(Verdict.STALE);
    }

    @Test
    void manyConflictsThatExcludeNobodyHideNothingAndTheStateStaysFailed() {
        Delivery run = new Delivery();
        run.deliver(upsert(3, 1, null));

        IntStream.range(2, 100)
                .forEach(at -> run.deliver(KnownWrite.upsert(Version.numbered(3), at, "other " + at, null)));

        assertThat(run.history.restrictions()).isEmpty();
        assertThat(run.history.pending()).hasSize(WriteHistory.MAX_PENDING).allMatch(write -> write.error() != null);
    }

    @Test
    void anUpsertWithoutAVersionThatIsRefusedChangesNothingAboutNumberedDeletes() {
        for (long strayAt : List.of(15L, 25L, 45L)) {
            Delivery run = new Delivery();
            Stream.of(
                            upsert(3, 10, null),
                            upsert(4, 20, null),
                            KnownWrite.upsert(Version.clock(strayAt), strayAt, "stray", null),
                            KnownWrite.delete(Version.numbered(1), 28))
                    .sorted(Comparator.comparingLong(KnownWrite::sentAt))
                    .forEach(run::deliver);
            assertThat(finds(run.history, List.of())).as("after a stale delete").isTrue();

            run.deliver(KnownWrite.delete(Version.numbered(4), 30));
            run.deliver(upsert(4, 40, null));
            run.deliver(KnownWrite.upsert(Version.clock(50), 50, "stray", null));
            run.drainLetters();
            assertThat(finds(run.history, List.of()))
                    .as("after a delete and a late retry")
                    .isFalse();
        }
    }

    /** The document's lives, each of one kind of version. A numbered life's versions are sent in any order. */
    private static List<KnownWrite> history(Random random) {
        List<KnownWrite> sent = new ArrayList<>();
        boolean hadClock = false;
        for (int lives = 1 + random.nextInt(3); lives > 0; lives--) {
            boolean clocked = random.nextInt(3) == 0;
            Map<Integer, KnownWrite> byVersion = new HashMap<>();
            for (int writes = 1 + random.nextInt(4); writes > 0; writes--) {
                long at = sent.size() + 1L;
                int number = random.nextInt(4);
                Version version = clocked ? Version.clock(at) : Version.numbered(number);
                List<String> groups = AUDIENCES.get(random.nextInt(AUDIENCES.size()));
                KnownWrite fresh = KnownWrite.upsert(version, at, "text " + random.nextInt(2) + groups, groups);
                // After clock versions, a numbered delete that overtakes their ending is taken for that ending.
                if (!clocked && !hadClock && random.nextInt(4) == 0) {
                    sent.add(KnownWrite.delete(version, at));
                } else {
                    sent.add(
                            clocked
                                    ? fresh
                                    : byVersion
                                            .computeIfAbsent(number, any -> fresh)
                                            .withSentAt(at));
                }
            }
            hadClock |= clocked;
            if (lives > 1 || random.nextInt(4) == 0) {
                long at = sent.size() + 1L;
                sent.add(KnownWrite.delete(
                        clocked && random.nextBoolean() ? Version.numbered(random.nextInt(4)) : Version.clock(at), at));
            }
        }
        return sent;
    }

    /** The contract, read plainly: the writes take effect in the order in which they were sent. */
    private static KnownWrite winner(List<KnownWrite> sent) {
        KnownWrite winner = null;
        boolean ended = true;
        for (KnownWrite write : sent) {
            boolean ends = write.isDelete() && (write.isClocked() || (!ended && winner.isClocked()));
            long lead = ended ? 1 : write.version().number() - winner.version().number();
            if (ends || lead > 0 || (lead == 0 && write.isDelete())) {
                winner = write;
                ended = ends;
            }
        }
        return winner;
    }

    /** A write denies the stored text if it is an ending that was sent later, or is of the same life and no lower. */
    private static void assertNoLeak(Delivery run, int seed) {
        KnownWrite stored = run.history.applied();
        for (List<String> reader : READERS) {
            if (finds(run.history, reader)) {
                long lifeBegan = run.known.stream()
                        .filter(write -> write.isDelete() && (write.isClocked() || stored.isClocked()))
                        .mapToLong(KnownWrite::sentAt)
                        .max()
                        .orElse(0);
                assertThat(stored.sentAt())
                        .as("seed %d: ended text in %s, of %s", seed, run.history, run.known)
                        .isGreaterThan(lifeBegan);
                assertThat(run.known)
                        .as("seed %d: %s finds %s in %s", seed, reader, stored, run.known)
                        .filteredOn(write -> write.sentAt() > lifeBegan && write.isClocked() == stored.isClocked())
                        .filteredOn(write ->
                                write.version().number() >= stored.version().number())
                        // A numbered delete of clock versions is an ending too, for the numbered writes before it.
                        .filteredOn(write -> write.sentAt() > run.history.endedAt())
                        .allMatch(write -> admits(write.groups(), reader));
            }
        }
    }

    private static boolean finds(WriteHistory history, List<String> reader) {
        return history.applied() != null
                && admits(history.applied().groups(), reader)
                && history.restrictions().stream().allMatch(groups -> admits(groups, reader));
    }

    private static boolean admits(List<String> groups, List<String> reader) {
        return groups == null || !Collections.disjoint(groups, reader);
    }

    private static KnownWrite upsert(long version, long sentAt, List<String> groups) {
        return KnownWrite.upsert(Version.numbered(version), sentAt, "text " + version + groups, groups);
    }

    /** Does to one document what the API, the workers and the table of letters do. */
    private static final class Delivery {

        WriteHistory history = EMPTY;
        final Set<KnownWrite> known = new LinkedHashSet<>();
        private final Set<KnownWrite> letters = new LinkedHashSet<>();

        void announce(KnownWrite write) {
            known.add(write);
            change(history.learn(write), write);
        }

        void deliver(KnownWrite write) {
            known.add(write);
            letters.remove(write);
            Verdict verdict = history.judge(write);
            verdict.refusal(write.version())
                    .ifPresentOrElse(
                            cause -> {
                                letters.add(write);
                                change(history.learn(write.failedWith(cause.code())), write);
                            },
                            () -> change(verdict.applies() ? history.apply(write) : history.learn(write), write));
        }

        void retryLetters(Random random) {
            revived().filter(write -> random.nextBoolean()).ifPresent(this::deliver);
        }

        void drainLetters() {
            while (revived().isPresent()) {
                deliver(revived().orElseThrow());
            }
        }

        private Optional<KnownWrite> revived() {
            return letters.stream()
                    .filter(write -> history.judge(write).applies())
                    .findFirst();
        }

        private void change(WriteHistory after, KnownWrite cause) {
            Stream.concat(Stream.of(cause), Stream.ofNullable(history.applied()))
                    .filter(after::isSuperseded)
                    .forEach(letters::add);
            letters.removeIf(write -> after.judge(write) == Verdict.STALE && !after.isSuperseded(write));
            history = after;
        }
    }
}
