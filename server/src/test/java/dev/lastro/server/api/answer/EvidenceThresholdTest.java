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
    private static final String SENTENCE = "Quanto tempo leva para o reembolso cair no cartão?";

    @Test
    void aSmallerTenantNeedsLessDownToAFloor() {
        assertThat(among(1_000_000, KNOWN_LANGUAGE).relevance()).isCloseTo(0.23, within(1e-9));
        assertThat(among(50, KNOWN_LANGUAGE).relevance()).isBetween(0.09, 0.10);
        assertThat(among(0, KNOWN_LANGUAGE).relevance()).isBetween(0.04, 0.05);
        assertThat(among(0, OTHER_LANGUAGE).relevance()).isBetween(0.06, 0.08);
    }

    @Test
    void itDoesNotFallWithoutAVectorOrAcrossLanguages() {
        assertThat(among(7, WITHOUT_VECTOR).relevance()).isEqualTo(0.23);
        assertThat(among(7, ACROSS_LANGUAGES).relevance()).isEqualTo(0.23);
    }

    @Test
    void aFewWordsThatTheModelDoesNotKnowNeedLeastButInASmallTenantOnly() {
        assertThat(EvidenceThreshold.of(0.23, "vencimento", 7, OTHER_LANGUAGE).relevance())
                .isLessThan(0.02);
        assertThat(EvidenceThreshold.of(0.23, "vencimento", 500, OTHER_LANGUAGE).relevance())
                .isCloseTo(0.23, within(1e-9));
    }

    @Test
    void theEndsOfTheScaleMeanTheSameInAnyTenant() {
        assertThat(EvidenceThreshold.of(0, SENTENCE, 7, KNOWN_LANGUAGE).isMetBy(0))
                .isTrue();
        assertThat(EvidenceThreshold.of(1, SENTENCE, 7, KNOWN_LANGUAGE).isMetBy(0.99))
                .isFalse();
    }

    @Test
    void theRerankerMovesAQuestionAcrossItEitherWay() {
        EvidenceThreshold threshold = among(500, KNOWN_LANGUAGE);

        assertThat(threshold.isMetBy(0.15, 0)).isTrue();
        assertThat(threshold.isMetBy(0.4, -9)).isFalse();
        assertThat(threshold.isBorderline(0.6)).isFalse();
    }

    @Test
    void amongFewPassagesTheRerankerOverrulesOnlyAVectorThatDoesNotKnowTheLanguage() {
        assertThat(among(7, KNOWN_LANGUAGE).isMetBy(0.08, -8.5)).isTrue();
        assertThat(among(7, OTHER_LANGUAGE).isMetBy(0.08, -8.5)).isFalse();
    }

    private static EvidenceThreshold among(long passages, RelevanceModel curve) {
        return EvidenceThreshold.of(0.23, SENTENCE, passages, curve);
    }
}
