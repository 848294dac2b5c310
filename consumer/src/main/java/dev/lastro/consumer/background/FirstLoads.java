package dev.lastro.consumer.background;

import dev.lastro.index.collection.Generations;
import dev.lastro.index.collection.Partitions;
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

    private record Peak(long passages, Instant reachedAt) {}

    private final Map<Integer, Peak> peaks = new HashMap<>();

    /** Those whose index is to be built now. The backlogged collections are those with bulk writes still to be applied. */
    List<Generations.Unindexed> over(List<Generations.Unindexed> unindexed, Set<String> backlogged, Instant now) {
        peaks.keySet()
                .retainAll(unindexed.stream().map(Generations.Unindexed::id).toList());
        List<Generations.Unindexed> over = new ArrayList<>();
        for (Generations.Unindexed generation : unindexed) {
            Peak peak = peaks.merge(
                    generation.id(),
                    new Peak(generation.passages(), now),
                    (old, latest) -> latest.passages() > old.passages() ? latest : old);
            boolean isLoading = backlogged.contains(generation.collection())
                    && now.isBefore(peak.reachedAt().plus(MAX_STANDSTILL));
            if (!isLoading || !Partitions.buildsInMemory(generation.passages(), generation.dimensions())) {
                over.add(generation);
            }
        }
        return over;
    }
}
