package dev.lastro.text.chunking;

import static dev.lastro.text.chunking.Counters.LENGTH;
import static dev.lastro.text.chunking.Counters.WORDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChunkerTest {
    private static final String TEN_WORDS = "This sentence has ten words in it, and no more. ";

    @Test
    void aTinyTextIsAPassageAndABlankOneIsNone() {
        assertThat(WORDS.splitAndCheck(100, null, "Sim."))
                .containsExactly(new Chunk("Sim.", "Sim.", 0, 4, null, null, 1));
        assertThat(WORDS.splitAndCheck(100, "Title", " \n\f\t")).isEmpty();
    }

    @Test
    void passagesCarryTheTitleAndHeadingsThatTheirTextDoesNotShow() {
        String text = "# Returns\n\nIntro.\n\n## Refunds ##\n### Cards\nFive days.\n\nShipping\n--------\nFree.";

        assertThat(WORDS.splitAndCheck(100, "Handbook", text))
                .extracting(Chunk::heading, Chunk::embeddedText)
                .containsExactly(
                        tuple("Returns", "Handbook\n\n# Returns\n\nIntro."),
                        tuple("Returns > Refunds > Cards", "Handbook\nReturns\n\n## Refunds ##\n### Cards\nFive days."),
                        tuple("Returns > Shipping", "Handbook\nReturns\n\nShipping\n--------\nFree."));
    }

    @Test
    void aHeadingEqualToTheTitleIsNotRepeated() {
        List<Chunk> chunks = WORDS.splitAndCheck(100, "Returns", "# Returns\n\n" + TEN_WORDS.repeat(15));

        assertThat(chunks)
                .hasSize(2)
                .allSatisfy(chunk -> assertThat(chunk.embeddedText()).containsOnlyOnce("Returns"));
    }

    @Test
    void aCommentInACodeFenceIsNoHeading() {
        String text = "# Setup\n````sh\n# install\n```\n# still code\n````\n# Use\nRun it.";

        assertThat(WORDS.splitAndCheck(100, null, text))
                .extracting(Chunk::heading)
                .containsExactly("Setup", "Use");
    }

    @Test
    void aDocumentOfHeadingsAloneIsKept() {
        assertThat(WORDS.splitAndCheck(100, null, "# One\n## Two"))
                .extracting(Chunk::text)
                .containsExactly("# One\n## Two");
    }

    @Test
    void formFeedsNumberThePagesAndAHeadingCarriesOver() {
        assertThat(WORDS.splitAndCheck(100, null, "# A\n😀 one\f\fthree"))
                .extracting(Chunk::page, Chunk::heading, Chunk::start)
                .containsExactly(tuple(1, "A", 0), tuple(3, "A", 11));
    }

    @Test
    void aHugeTitleAndHeadingLeaveMostOfTheWindowToTheText() {
        String text = "# " + "heading ".repeat(1_000) + "\n" + TEN_WORDS.repeat(20);

        assertThat(WORDS.splitAndCheck(100, "title ".repeat(10_000), text).getLast())
                .satisfies(chunk -> {
                    assertThat(chunk.embeddedText()).startsWith("title").contains("heading");
                    assertThat(chunk.tokens() - WORDS.applyAsInt(chunk.text())).isLessThan(40);
                });
    }

    @Test
    void aParagraphThatJustFitsStaysWhole() {
        String paragraph = TEN_WORDS.repeat(20).strip();
        int exactly = LENGTH.applyAsInt("Title\n\n" + paragraph);

        assertThat(LENGTH.splitAndCheck(exactly, "Title", "Before.\n\n" + paragraph + "\n\nAfter."))
                .extracting(Chunk::text)
                .containsExactly("Before.", paragraph, "After.");
    }

    @Test
    void aLongParagraphIsCutEvenlyBetweenSentences() {
        assertThat(WORDS.splitAndCheck(100, null, TEN_WORDS.repeat(21)))
                .extracting(Chunk::text)
                .containsExactly(
                        TEN_WORDS.repeat(7).strip(),
                        TEN_WORDS.repeat(7).strip(),
                        TEN_WORDS.repeat(7).strip());
    }

    @Test
    void aSentenceIsCutRatherThanLeaveATinyTail() {
        List<Chunk> chunks = WORDS.splitAndCheck(100, null, "word ".repeat(98) + "end. And a tail.");

        assertThat(chunks).hasSize(2).allMatch(chunk -> chunk.tokens() > 40);
    }

    @ParameterizedTest
    @ValueSource(strings = {"漢", "😀", "👩‍👩‍👧", "🇧🇷", "x\u0301\u0316"})
    void textWithoutSpacesIsCutBetweenGraphemes(String grapheme) {
        assertThat(LENGTH.splitAndCheck(256, null, grapheme.repeat(20_000)))
                .allSatisfy(
                        chunk -> assertThat(chunk.text().replace(grapheme, "")).isEmpty());
    }

    @ParameterizedTest
    @ValueSource(strings = {". ", "a", "word ", "漢", "\u0301", "a\n\n", "# a\n", "`", TEN_WORDS})
    void theTokenizerReadsAnyTextOnlyAFewTimesOver(String unit) {
        String text = unit.repeat(200_000 / unit.length());
        AtomicLong charsCounted = new AtomicLong();
        Chunker chunker = new Chunker(
                piece -> {
                    charsCounted.addAndGet(piece.length());
                    return LENGTH.applyAsInt(piece);
                },
                256);

        assertThat(chunker.split(null, text)).isEqualTo(LENGTH.splitAndCheck(256, null, text));
        assertThat(charsCounted.get()).isLessThan(text.length() * 5L / 2);
    }

    @Test
    void pastAHundredThousandSectionsTheRestIsKeptWithoutPages() {
        List<Chunk> chunks = new Chunker(LENGTH, 256).split(null, "a\f".repeat(150_000));

        assertThat(chunks.size()).isBetween(100_001, 101_000);
        assertThat(chunks.getLast().page()).isNull();
        assertThat(chunks.stream()
                        .flatMapToInt(chunk -> chunk.text().chars())
                        .filter(c -> c == 'a')
                        .count())
                .isEqualTo(150_000);
    }

    @Test
    void aMegabyteWordIsCutEvenIfItCountsAsOneToken() {
        assertThat(WORDS.splitAndCheck(256, null, "a".repeat(1 << 20)))
                .allMatch(chunk -> chunk.text().length() < 5_000);
    }

    @Test
    void aRowOfBadgesIsNoPassageHoweverItIsCut() {
        String badges = "[![Build status](https://ci.example/a/b/c.svg)](https://ci.example/a/b) ".repeat(12);
        String text = badges
                + "\n<p align=\"center\"><img src=\"logo.png\"></p>\n\n# Install\n\n![](shot.png) Run the installer.";

        assertThat(new Chunker(part -> part.length() / 4, 64).split(null, text))
                .extracting(Chunk::text)
                .containsExactly("# Install\n\n![](shot.png) Run the installer.");
    }
}
