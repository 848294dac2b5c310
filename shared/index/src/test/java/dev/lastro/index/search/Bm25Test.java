package dev.lastro.index.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lastro.text.language.Language;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class Bm25Test {

    private static final TermStatistics CORPUS = new TermStatistics(100, 100, 50, Map.of("walrus", 10, "sea", 90));

    private final Bm25 bm25 = new Bm25(
            new QueryTerms(Optional.empty(), Map.of(Language.ENGLISH, Set.of("walrus", "sea")), Set.of()), CORPUS);

    @Test
    void aScoreIsThatOfThePapersFormula() {
        // ln(1 + 90.5 / 10.5) × 3 × 2.2 / (3 + 1.2 × (0.25 + 0.75 × 100 / 50))
        assertThat(bm25.score(Language.ENGLISH, Map.of("walrus", 3), 100)).isCloseTo(2.9295, within(1e-4));
    }

    @Test
    void aRareWordOutweighsAnyNumberOfACommonOne() {
        assertThat(bm25.score(Language.ENGLISH, Map.of("walrus", 1), 50))
                .isGreaterThan(bm25.score(Language.ENGLISH, Map.of("sea", 50), 50));
    }

    @Test
    void onlyTheQuerysLexemesInThePassagesOwnLanguageCount() {
        assertThat(bm25.score(Language.ENGLISH, Map.of("penguin", 2), 50)).isZero();
        assertThat(bm25.score(Language.PORTUGUESE, Map.of("walrus", 2), 50)).isZero();
    }
}
