package dev.lastro.consumer.background;

import dev.lastro.index.collection.Generations;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Tells which generations are still in their first load. Building an HNSW index afterwards costs a quarter of inserting into
 * one, and until then searches are exact.
 */
final class FirstLoads {

    /** Bulk writes that add nothing for so long are edits, or are held up, and either may go on for days. */
    private static final Duration MAX_STANDSTILL = Duration.ofSeconds(30);

    /** A load often comes in parts. Between two, it may pause for about a tenth of the time that its index takes to build. */
    private static final Duration PAUSE_PER_PASSAGE = Duration.ofNanos(50_000);

    private record Peak(long passages, Instant reachedAt) {}

    private final Map<Integer, Peak> peaks = new HashMap<>();
    private final Map<Integer, Instant> lastBacklogged = new HashMap<>();

    /** Those whose index is to be built now. The backlogged collections are those with bulk writes still to be applied. */
    List<Generations.Unindexed> over(List<Generations.Unindexed> unindexed, Set<String> backlogged, Instant now) {
        peaks.keySet()
                .retainAll(unindexed.stream().map(Generations.Unindexed::id).toList());
        lastBacklogged.keySet().retainAll(peaks.keySet());
        List<Generations.Unindexed> over = new ArrayList<>();
        for (Generations.Unindexed generation : unindexed) {
            Peak peak = peaks.merge(
                    generation.id(),
                    new Peak(generation.passages(), now),
                    (old, latest) -> latest.passages() > old.passages() ? latest : old);
            if (backlogged.contains(generation.collection())) {
                lastBacklogged.put(generation.id(), now);
            }
            boolean isLoading = lastBacklogged
                            .getOrDefault(generation.id(), Instant.MIN)
                            .isAfter(now.minus(PAUSE_PER_PASSAGE.multipliedBy(generation.passages())))
                    && now.isBefore(peak.reachedAt().plus(MAX_STANDSTILL));
            if (!isLoading || !generation.buildsInMemory()) {
                over.add(generation);
            }
        }
        return over;
    }
}
