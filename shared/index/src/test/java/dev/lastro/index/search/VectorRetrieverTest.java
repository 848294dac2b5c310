package dev.lastro.index.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.index.statistics.CorpusSize;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VectorRetrieverTest {

    @ParameterizedTest
    @CsvSource({"0, 100", "100000, 100", "1000000, 316", "500000000, 1000"})
    void candidatesGrowWithTheWholeGraphUpToWhatPgvectorTakes(long inGeneration, int efSearch) {
        CorpusSize ofASmallTenant = new CorpusSize(Set.of(), 0, inGeneration, 0, 0, false, false);

        assertThat(VectorRetriever.efSearch(ofASmallTenant)).isEqualTo(efSearch);
    }
}
