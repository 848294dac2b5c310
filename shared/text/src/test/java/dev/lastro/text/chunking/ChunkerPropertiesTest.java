package dev.lastro.text.chunking;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class ChunkerPropertiesTest {
    @Property(seed = "1", tries = 600)
    void everyPassageFitsAndNothingIsLost(
            @ForAll("markdown") String title,
            @ForAll("markdown") String text,
            @ForAll Counters counter,
            @ForAll @IntRange(min = 1, max = 120) int maxTokens) {
        assertThat(counter.splitAndCheck(maxTokens, title, text).isEmpty()).isEqualTo(text.isBlank());
    }

    @Property(seed = "2", tries = 60)
    void aParagraphThatFitsIsNeverCut(@ForAll long seed) {
        List<String> paragraphs = prose(new Random(seed), 40);

        List<Chunk> chunks = Counters.WORDS.splitAndCheck(100, null, String.join("\n\n", paragraphs));

        assertThat(paragraphs)
                .allMatch(paragraph ->
                        chunks.stream().anyMatch(chunk -> chunk.text().contains(paragraph)));
    }

    @Property(seed = "3", tries = 60)
    void anInsertionChangesOnlyThePassagesNearIt(@ForAll long seed, @ForAll boolean oneLongParagraph) {
        Random random = new Random(seed);
        String separator = oneLongParagraph ? " " : "\n\n";
        List<String> paragraphs = new ArrayList<>(prose(random, 400));
        List<String> before = embeddedTexts(String.join(separator, paragraphs));

        paragraphs.addAll(random.nextInt(10), prose(random, 1));
        List<String> changed = new ArrayList<>(embeddedTexts(String.join(separator, paragraphs)));
        changed.removeAll(before);

        assertThat(before).hasSizeGreaterThan(100);
        assertThat(changed).hasSizeBetween(1, oneLongParagraph ? 15 : 5);
    }

    @Provide
    Arbitrary<String> markdown() {
        Arbitrary<String> marks = Arbitraries.of(
                " ",
                "\n",
                "\n\n",
                "\f",
                "\t",
                ". ",
                "。",
                "\n# ",
                "\n### ",
                "\n```\n",
                "\n---\n",
                "\n- ",
                "😀",
                "🇧🇷",
                "\u0301",
                "漢字",
                "[SEP]",
                "$1",
                "\n| A | B |\n| --- | --- |\n| 1 |",
                "\n| 2 | 3. |");
        Arbitrary<String> words = Arbitraries.strings().alpha().ofMaxLength(12).map(word -> word + " ");
        Arbitrary<String> runs =
                marks.flatMap(mark -> Arbitraries.integers().between(1, 100).map(mark::repeat));
        return Arbitraries.oneOf(marks, marks, words, words, words, runs)
                .list()
                .ofMaxSize(200)
                .map(parts -> String.join("", parts));
    }

    private static List<String> embeddedTexts(String text) {
        return new Chunker(Counters.WORDS, 100)
                .split("Title", text).stream().map(Chunk::embeddedText).toList();
    }

    /** Paragraphs of 5 to 76 words. */
    private static List<String> prose(Random random, int paragraphs) {
        return Stream.generate(() -> Stream.generate(() -> sentence(random))
                        .limit(random.nextInt(1, 5))
                        .collect(Collectors.joining(" ")))
                .limit(paragraphs)
                .toList();
    }

    private static String sentence(Random random) {
        return random.ints(random.nextInt(5, 20), 0, 10_000)
                .mapToObj(number -> "W" + number)
                .collect(Collectors.joining(" ", "", "."));
    }
}
