package dev.lastro.index.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.text.language.Language;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScoreFusionTest {

    private static final Candidate NEAREST = candidate(1, 0.9, 1, 0);
    private static final Candidate BALANCED = candidate(2, 0.8, 8, 0);
    private static final Candidate MOST_WORDS = candidate(3, 0.1, 10, 0);

    @Test
    void aPassageThatIsGoodOnBothSidesBeatsTheBestOfEither() {
        assertThat(fused(true, NEAREST, BALANCED, MOST_WORDS)).first().isEqualTo(BALANCED);
    }

    @Test
    void inALanguageThatTheModelDoesNotKnowTheWordsDecide() {
        assertThat(fused(false, NEAREST, BALANCED, MOST_WORDS)).containsExactly(MOST_WORDS, BALANCED, NEAREST);
    }

    @Test
    void thePassageWithTheVeryCodeComesFirstWhateverItsCosine() {
        Candidate withCode = candidate(4, 0.1, 10, 1);

        assertThat(fused(true, NEAREST, BALANCED, withCode)).first().isEqualTo(withCode);
    }

    @Test
    void equalScoresAreOrderedById() {
        assertThat(fused(true, candidate(9, 0.5, 2, 0), candidate(7, 0.5, 2, 0)))
                .extracting(Candidate::id)
                .containsExactly(7L, 9L);
    }

    private static List<Candidate> fused(boolean modelKnowsLanguage, Candidate... candidates) {
        return ScoreFusion.fuse(List.of(candidates), modelKnowsLanguage).stream()
                .map(ScoreFusion.Scored::candidate)
                .toList();
    }

    private static Candidate candidate(long id, double cosine, double bm25, double codeShare) {
        return new Candidate(id, id, Language.ENGLISH, cosine, bm25, codeShare);
    }
}
