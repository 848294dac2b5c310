package dev.lastro.server.api.answer;

import static dev.lastro.index.search.RelevanceModel.ACROSS_LANGUAGES;
import static dev.lastro.index.search.RelevanceModel.KNOWN_LANGUAGE;
import static dev.lastro.index.search.RelevanceModel.OTHER_LANGUAGE;
import static dev.lastro.index.search.RelevanceModel.WITHOUT_VECTOR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lastro.index.search.RelevanceModel;
import org.junit.jupiter.api.Test;

class EvidenceThresholdTest {

    @Test
    void aSmallerTenantNeedsLessDownToAFloor() {
        assertThat(among(1_000_000, KNOWN_LANGUAGE).relevance()).isCloseTo(0.23, within(1e-9));
        assertThat(among(50, KNOWN_LANGUAGE).relevance()).isBetween(0.09, 0.11);
        assertThat(among(0, KNOWN_LANGUAGE).relevance()).isBetween(0.04, 0.05);
        assertThat(among(0, OTHER_LANGUAGE).relevance()).isBetween(0.06, 0.08);
    }

    @Test
    void itDoesNotFallWithoutAVectorOrAcrossLanguages() {
        assertThat(among(7, WITHOUT_VECTOR).relevance()).isEqualTo(0.23);
        assertThat(among(7, ACROSS_LANGUAGES).relevance()).isEqualTo(0.23);
    }

    @Test
    void theEndsOfTheScaleMeanTheSameInAnyTenant() {
        assertThat(EvidenceThreshold.of(0, 7, 1, KNOWN_LANGUAGE).isMetBy(0)).isTrue();
        assertThat(EvidenceThreshold.of(1, 7, 1, KNOWN_LANGUAGE).isMetBy(0.99)).isFalse();
    }

    @Test
    void theRerankerMovesAQuestionAcrossItEitherWay() {
        EvidenceThreshold threshold = among(500, KNOWN_LANGUAGE);
        SecondOpinion.OfReranker reranker = (SecondOpinion.OfReranker) threshold.opinion();

        assertThat(threshold.isMetBy(0.15, reranker.logOdds(0))).isTrue();
        assertThat(threshold.isMetBy(0.4, reranker.logOdds(-9))).isFalse();
        assertThat(threshold.isBorderline(0.6)).isFalse();
    }

    @Test
    void amongFewPassagesAnEmbedderGivesTheSecondOpinionHoweverManySentencesAreSearchedFor() {
        assertThat(EvidenceThreshold.of(0.23, 60, 3, KNOWN_LANGUAGE).opinion())
                .isInstanceOf(SecondOpinion.OfEmbedder.class);
        assertThat(among(7, OTHER_LANGUAGE).opinion()).isInstanceOf(SecondOpinion.OfEmbedder.class);
        assertThat(among(7, OTHER_LANGUAGE).isBorderline(0.02)).isTrue();
        assertThat(among(500, OTHER_LANGUAGE).opinion()).isInstanceOf(SecondOpinion.OfReranker.class);
    }

    private static EvidenceThreshold among(long passages, RelevanceModel curve) {
        return EvidenceThreshold.of(0.23, passages, 1, curve);
    }
}
