package dev.lastro.bench.chaos.model;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WorkloadTest {

    private final List<PlannedWrite> writes =
            requests(1).stream().flatMap(request -> request.writes().stream()).toList();
    private final Map<Key, List<PlannedWrite>> byDocument = writes.stream().collect(groupingBy(PlannedWrite::key));

    @Test
    void theSeedAloneDecidesTheWritesAndTheFaults() {
        assertThat(requests(1)).isEqualTo(requests(1)).isNotEqualTo(requests(2));
        assertThat(Schedule.of(Form.FULL, 1))
                .isEqualTo(Schedule.of(Form.FULL, 1))
                .isNotEqualTo(Schedule.of(Form.FULL, 2));
    }

    @Test
    void aFullRunHasEveryFault() {
        assertThat(Schedule.of(Form.FULL, 3).faults()).contains(Fault.values());
    }

    @Test
    void itHasDuplicatesLateWritesEditsResendsDeletesAndNewStarts() {
        assertThat(pairs(PlannedWrite::equals)).isPositive();
        assertThat(pairs((earlier, later) -> earlier.deletes() && later.version() < earlier.version()))
                .isPositive();
        assertThat(pairs((earlier, later) -> earlier.deletes() && later.version() > earlier.version()))
                .isPositive();
        assertThat(pairs((earlier, later) -> earlier.draft() != later.draft()
                        && later.marks().stream().anyMatch(earlier.marks()::contains)))
                .isPositive();
        assertThat(pairs((earlier, later) ->
                        !later.deletes() && earlier.draft() == later.draft() && earlier.version() < later.version()))
                .isPositive();
    }

    @Test
    void noVersionHasTwoContentsSoEveryDocumentIsHealthy() {
        assertThat(writes.stream()
                        .map(write -> List.of(write.key(), write.version()))
                        .distinct())
                .hasSameSizeAs(writes.stream().distinct().toList());
    }

    @Test
    void theMarksCanBeReadBackFromTheText() {
        assertThat(writes)
                .allSatisfy(write -> assertThat(GeneratedText.marksIn(GeneratedText.textOf(write)))
                        .isEqualTo(write.marks()));
    }

    /** How often a write and the next to its document are in this relation. */
    private long pairs(BiPredicate<PlannedWrite, PlannedWrite> relation) {
        return byDocument.values().stream()
                .flatMapToInt(sent ->
                        IntStream.range(1, sent.size()).filter(i -> relation.test(sent.get(i - 1), sent.get(i))))
                .count();
    }

    private static List<Request> requests(long seed) {
        return Stream.generate(new Workload(seed)::next).limit(300).toList();
    }
}
