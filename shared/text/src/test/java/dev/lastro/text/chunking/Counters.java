package dev.lastro.text.chunking;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;

/** Stand-ins for the kinds of tokenizer, and the promises that chunks keep under every one of them. */
enum Counters implements ToIntFunction<String> {
    /** Like WordPiece: white space is free, and a word of any length can be one token. */
    WORDS,
    /** Like an estimate: everything costs, and pieces cost more apart than together. */
    LENGTH,
    /** The awkward way round: pieces cost more together than apart. */
    SURCHARGED;

    private static final Pattern WORD = Pattern.compile("\\S+");

    @Override
    public int applyAsInt(String text) {
        return switch (this) {
            case WORDS -> (int) WORD.matcher(text).results().count();
            case LENGTH -> Math.ceilDiv(text.length(), 3);
            case SURCHARGED -> text.length() / 4 + text.length() * text.length() / 2_000;
        };
    }

    List<Chunk> splitAndCheck(int maxTokens, String title, String text) {
        List<Chunk> chunks = new Chunker(this, maxTokens).split(title, text);
        int[] codePoints = text.codePoints().toArray();
        int covered = 0;
        for (Chunk chunk : chunks) {
            assertThat(new String(codePoints, covered, chunk.start() - covered)).isBlank();
            String own = new String(codePoints, chunk.start(), chunk.end() - chunk.start());
            assertThat(chunk.text()).isNotBlank().endsWith(own);
            if (!chunk.text().contains("| --- |")) {
                assertThat(chunk.text()).isEqualTo(own);
                assertThat(chunk.embeddedText()).endsWith(own);
            }
            assertThat(chunk.tokens())
                    .isEqualTo(applyAsInt(chunk.embeddedText()))
                    .isLessThanOrEqualTo(maxTokens);
            covered = chunk.end();
        }
        assertThat(new String(codePoints, covered, codePoints.length - covered)).isBlank();
        return chunks;
    }
}
