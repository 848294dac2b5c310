package dev.lastro.consumer.lane;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.consumer.settings.WorkerSettings;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrefetchWindowTest {

    @ParameterizedTest
    @CsvSource({"0, 8, 16", "256, 8, 16", "1024, 8, 4", "3000, 8, 1", "8192, 4, 1", "40000, 1, 1"})
    void prefetchShrinksBeforeConsumersDoAndOneMessageAlwaysFits(int kibibytes, int consumers, int prefetch) {
        assertThat(PrefetchWindow.fitting(new WorkerSettings.Share(8, 16), 32 << 20, kibibytes << 10))
                .isEqualTo(new PrefetchWindow(consumers, prefetch));
    }
}
