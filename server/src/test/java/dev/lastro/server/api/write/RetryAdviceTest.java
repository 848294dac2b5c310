package dev.lastro.server.api.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.client.model.LaneStatus;
import java.time.Duration;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetryAdviceTest {

    @ParameterizedTest
    @CsvSource({
        "1000, 50, 4, 4",
        "1000, 10, 4, 20",
        "100, 10, 4, 2",
        "1000, 0.1, 4, 80",
        "1000, 0, 4, 2",
        "1000, 50, 0, 15"
    })
    void aWriterIsToldTheTimeInWhichAFifthOfTheLaneDrains(long depth, double rate, int consumers, double seconds) {
        LaneStatus lane = new LaneStatus(depth, 0L, 1_000, 0L, 0.0, rate, consumers, false, null);

        assertThat(RetryAdvice.secondsUntilRoom(lane)).isEqualTo(seconds);
    }

    @Test
    void thoseRefusedTogetherAreToldDifferentTimesAndNeverTooEarlyOnes() {
        RetryAdvice advice = new RetryAdvice(null, new Random(7));

        assertThat(Stream.generate(advice::untilBrokerReturns).limit(100).distinct())
                .hasSizeGreaterThan(50)
                .allSatisfy(wait -> assertThat(wait).isBetween(Duration.ofSeconds(2), Duration.ofSeconds(3)));
    }
}
