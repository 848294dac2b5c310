package dev.lastro.server.api.answer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class EvidenceThresholdTest {
    @Test
    void aSmallerTenantNeedsLessDownToAFloor() {
        assertThat(EvidenceThreshold.amongPassages(0.23, 1_000_000).relevance()).isCloseTo(0.23, within(1e-9));
        assertThat(EvidenceThreshold.amongPassages(0.23, 50).relevance()).isBetween(0.11, 0.13);
        assertThat(EvidenceThreshold.amongPassages(0.23, 0).relevance()).isBetween(0.06, 0.08);
    }

    @Test
    void theEndsOfTheScaleMeanTheSameInAnyTenant() {
        assertThat(EvidenceThreshold.amongPassages(0, 7).isMetBy(0)).isTrue();
        assertThat(EvidenceThreshold.amongPassages(1, 7).isMetBy(0.99)).isFalse();
    }

    @Test
    void theRerankerMovesAQuestionAcrossItEitherWay() {
        EvidenceThreshold threshold = new EvidenceThreshold(0.23);

        assertThat(threshold.isMetBy(0.15, 0)).isTrue();
        assertThat(threshold.isMetBy(0.4, -9)).isFalse();
        assertThat(threshold.isBorderline(0.6)).isFalse();
    }
}
