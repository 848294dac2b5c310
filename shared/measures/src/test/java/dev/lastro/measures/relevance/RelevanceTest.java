package dev.lastro.measures.relevance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RelevanceTest {

    @Test
    void aDocumentRanksWhereItsBestPassageDoesAndGradesAreGains() {
        Relevance relevance = Relevance.of(List.of("x", "x", "b", "a", "b"), Map.of("a", 2, "b", 1, "c", 1, "x", 0));

        // (1/log2(3) + 2/log2(4)) / (2 + 1/log2(3) + 1/log2(4))
        assertThat(relevance.ndcg()).isCloseTo(0.5209, within(1e-4));
        assertThat(relevance.recall()).isEqualTo(2.0 / 3);
        assertThat(relevance.reciprocalRank()).isEqualTo(0.5);
    }

    @Test
    void theEleventhDocumentCountsForNothing() {
        List<String> hits =
                IntStream.rangeClosed(1, 11).mapToObj(String::valueOf).toList();

        assertThat(Relevance.of(hits, Map.of("11", 1))).isEqualTo(new Relevance(0, 0, 0));
    }
}
