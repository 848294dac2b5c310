package dev.lastro.runtime.limits;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class SaturationLimitTest {

    private Instant now = Instant.EPOCH;
    private double load;
    private final SaturationLimit limit = new SaturationLimit(2, 5, () -> load, () -> now);

    @Test
    void itFallsToTheProcessorsWhileTheyAreBusyAndRisesWhileTheyAreNot() {
        assertThat(DoubleStream.of(1, 1, 1, 0.5, 0.5, -1, -1).mapToInt(this::stepUnder))
                .containsExactly(4, 3, 2, 3, 4, 5, 5);
    }

    @Test
    void askingOftenDoesNotMoveItFaster() {
        assertThat(stepUnder(1)).isEqualTo(4);
        assertThat(limit.getAsInt()).isEqualTo(4);
    }

    @Test
    void nothingIsSpareOnlyWhileTheProcessorsStaySaturated() {
        assertThat(new SaturationLimit(32, 12, () -> 0, () -> now).spare()).isEqualTo(12);

        assertThat(DoubleStream.of(1, 1, 1, 1, 1).mapToInt(this::stepUnder)).endsWith(2);
        assertThat(limit.spare()).isZero();
        stepUnder(0.5);
        assertThat(limit.spare()).isOne();
    }

    private int stepUnder(double busy) {
        load = busy;
        now = now.plus(SaturationLimit.STEP);
        return limit.getAsInt();
    }
}
