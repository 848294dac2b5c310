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

    /** The most passages that a generation has had, when it came to so many, and when it last had a backlog. */
    private record Progress(long passages, Instant grewAt, Instant backloggedAt) {
        Progress seeing(long passagesNow, boolean isBacklogged, Instant now) {
            return new Progress(
                    Math.max(passages, passagesNow),
                    passagesNow > passages ? now : grewAt,
                    isBacklogged ? now : backloggedAt);
        }

        boolean goesOnAt(Instant now) {
            return backloggedAt.isAfter(now.minus(PAUSE_PER_PASSAGE.multipliedBy(passages)))
                    && now.isBefore(grewAt.plus(MAX_STANDSTILL));
        }
    }

    private final Map<Integer, Progress> loads = new HashMap<>();

    /** Those whose index is to be built now. The backlogged collections are those with bulk writes still to be applied. */
    List<Generations.Unindexed> over(List<Generations.Unindexed> unindexed, Set<String> backlogged, Instant now) {
        loads.keySet()
                .retainAll(unindexed.stream().map(Generations.Unindexed::id).toList());
        List<Generations.Unindexed> over = new ArrayList<>();
        for (Generations.Unindexed generation : unindexed) {
            Progress progress = loads.getOrDefault(generation.id(), new Progress(0, now, Instant.MIN))
                    .seeing(generation.passages(), backlogged.contains(generation.collection()), now);
            loads.put(generation.id(), progress);
            if (!progress.goesOnAt(now) || !generation.buildsInMemory()) {
                over.add(generation);
            }
        }
        return over;
    }
}
