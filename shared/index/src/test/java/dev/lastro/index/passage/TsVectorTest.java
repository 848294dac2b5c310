package dev.lastro.index.passage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.text.analysis.Analyser;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TsVectorTest {

    @Test
    void termsAreInTheOrderOfTheirBytesAndPositionsStartAtOne() {
        assertThat(binary(Map.of("é", new TreeSet<>(List.of(0)), "z", new TreeSet<>(List.of(1, 4)))))
                .isEqualTo("00000002" + "7a00" + "0002" + "0002" + "0005" + "c3a900" + "0001" + "0001");
    }

    @Test
    void positionsPastTheLastThatPostgreSqlTakesBecomeThatOne() {
        assertThat(binary(Map.of("z", new TreeSet<>(List.of(0, 20_000, 30_000)))))
                .isEqualTo("00000001" + "7a00" + "0002" + "0001" + "3fff");
    }

    @Test
    void aTermKeepsItsFirst256Positions() {
        assertThat(binary(Map.of(
                        "z", new TreeSet<>(IntStream.range(0, 400).boxed().toList()))))
                .startsWith("00000001" + "7a00" + "0100" + "0001")
                .endsWith("00ff" + "0100");
    }

    private static String binary(Map<String, SortedSet<Integer>> positions) {
        return HexFormat.of().formatHex(TsVector.binary(new Analyser.Indexed(positions, 0)));
    }
}
