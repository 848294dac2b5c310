package dev.lastro.consumer.background;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.index.collection.Generations;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class FirstLoadsTest {

    private final FirstLoads loads = new FirstLoads();

    @Test
    void theIndexWaitsWhileABacklogAddsPassagesAndNoLonger() {
        assertThat(isDue(3_000, Set.of("docs"), 0)).isFalse();
        assertThat(isDue(9_000, Set.of("docs"), 600)).isFalse();
        assertThat(isDue(9_000, Set.of("others"), 601)).isTrue();
    }

    @Test
    void aLargeLoadMayPauseBetweenItsParts() {
        assertThat(isDue(100_000, Set.of("docs"), 0)).isFalse();
        assertThat(isDue(100_000, Set.of(), 4)).isFalse();
        assertThat(isDue(100_000, Set.of(), 5)).isTrue();
    }

    @Test
    void aBacklogOfEditsDoesNotPutItOffForGood() {
        assertThat(isDue(9_000, Set.of("docs"), 0)).isFalse();
        assertThat(isDue(8_990, Set.of("docs"), 20)).isFalse();
        assertThat(isDue(9_000, Set.of("docs"), 30)).isTrue();
    }

    @Test
    void aLoadGetsItsIndexMidwayWhileThatIsStillBuiltInMemory() {
        assertThat(isDue(150_000, Set.of("docs"), 0)).isFalse();
        assertThat(isDue(160_000, Set.of("docs"), 1)).isTrue();
    }

    private boolean isDue(long passages, Set<String> backlogged, int second) {
        Generations.Unindexed generation = new Generations.Unindexed(1, "docs", 384, passages, passages < 154_000);
        return loads.over(List.of(generation), backlogged, Instant.ofEpochSecond(second))
                .contains(generation);
    }
}
