package dev.lastro.text.chunking;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LongTablesTest {
    private static final String HEADER = "| Depot | Stock |\n| --- | --- |\n";

    @Test
    void eachPassageHasTheCaptionTheHeaderAndWholeRows() {
        String text =
                "# Depots\n\nCounted in March.\n\nTable 2: Bells\n\n" + HEADER + rows(60) + "\nThe rest are closed.";

        List<Chunk> chunks = Counters.WORDS.splitAndCheck(60, "Report", text);

        List<Chunk> parts = chunks.subList(1, chunks.size() - 1);
        assertThat(parts).hasSizeGreaterThan(5).allSatisfy(part -> {
            assertThat(part.text())
                    .startsWith("Table 2: Bells\n\n" + HEADER + "| Depot")
                    .endsWith(". |");
            assertThat(part.embeddedText()).startsWith("Report\nDepots\n\nTable 2: Bells\n| Depot | Stock |\n| Depot");
        });
        assertThat(parts.subList(1, parts.size()))
                .allSatisfy(part ->
                        assertThat(text.substring(part.start(), part.end())).doesNotContain("Stock"));
        assertThat(chunks.getLast().text()).isEqualTo("The rest are closed.");
    }

    @Test
    void aNewRowChangesOnlyThePassagesNearIt() {
        List<String> before = embeddedTexts(HEADER + rows(600));

        List<String> changed = new ArrayList<>(embeddedTexts(HEADER + "| Annex | 1 |\n" + rows(600)));
        changed.removeAll(before);

        assertThat(changed).hasSizeBetween(1, 3);
    }

    @Test
    void bothLevelsOfAHeaderAreCarriedAndALongCellStaysInItsColumn() {
        String header = "| Depot | 2025 | 2025 |\n| --- | --- | --- |\n|  | Stock | Remark |\n";

        List<Chunk> chunks = Counters.WORDS.splitAndCheck(
                60, null, header + "| North | 4 | " + "It rained all day. ".repeat(40) + "|");

        assertThat(chunks.subList(1, chunks.size()))
                .isNotEmpty()
                .allSatisfy(part -> assertThat(part.text()).startsWith(header + "| North | | It rained"));
    }

    @Test
    void aHeaderTooWideForTheModelIsStillShownAndCanBeFound() {
        String header = "| Column ".repeat(20) + "| Last |\n" + "| --- ".repeat(21) + "|\n";

        List<Chunk> chunks =
                Counters.WORDS.splitAndCheck(60, null, header.replace("Column | Column", "Column | Other") + rows(30));

        assertThat(chunks).anyMatch(chunk -> chunk.embeddedText().contains("Last"));
        assertThat(chunks.getLast().text()).contains("| Last |");
    }

    private static String rows(int count) {
        return IntStream.range(0, count)
                .mapToObj(row -> "| Depot" + row + " | " + row + " in all. |\n")
                .collect(Collectors.joining());
    }

    private static List<String> embeddedTexts(String text) {
        return Counters.WORDS.splitAndCheck(100, null, text).stream()
                .map(Chunk::embeddedText)
                .toList();
    }
}
