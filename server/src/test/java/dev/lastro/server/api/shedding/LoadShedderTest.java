package dev.lastro.server.api.shedding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastro.client.model.ErrorCode;
import dev.lastro.server.api.ApiSettings;
import dev.lastro.server.api.error.ApiException;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.util.unit.DataSize;

class LoadShedderTest {

    private volatile Instant now = Instant.EPOCH;
    private final LoadShedder shedder = new LoadShedder(
            new ApiSettings(1, DataSize.ofMegabytes(1), DataSize.ofMegabytes(1), Duration.ZERO),
            new SimpleMeterRegistry(),
            () -> now);

    @Test
    void theLongerTheLineHasStoodTheMoreKindsAreShedUntilItMoves() throws Exception {
        FutureTask<String> queued = new FutureTask<>(() -> shedder.run(Priority.SEARCH, () -> "served"));

        List<List<Priority>> shed = shedder.run(Priority.SEARCH, () -> {
            assertThat(shedAfter(0)).as("busy, but with no line").isEmpty();
            Thread thread = Thread.ofPlatform().start(queued);
            await().pollInterval(Duration.ofMillis(1)).until(() -> thread.getState() == Thread.State.TIMED_WAITING);
            return Stream.of(0, 50, 150, 300, 600).map(this::shedAfter).toList();
        });

        assertThat(shed)
                .containsExactly(
                        List.of(Priority.LOW),
                        List.of(Priority.LOW, Priority.BULK_WRITE),
                        List.of(Priority.LOW, Priority.BULK_WRITE, Priority.ANSWER),
                        List.of(Priority.LOW, Priority.BULK_WRITE, Priority.ANSWER, Priority.SEARCH),
                        List.of(Priority.values()));
        assertThat(queued.get()).isEqualTo("served");
        assertThat(shedAfter(600)).isEmpty();
    }

    private List<Priority> shedAfter(int millis) {
        now = Instant.EPOCH.plusMillis(millis);
        return Stream.of(Priority.values()).filter(this::isShed).toList();
    }

    private boolean isShed(Priority priority) {
        try {
            shedder.check(priority);
            return false;
        } catch (ApiException refusal) {
            assertThat(refusal.code()).isEqualTo(ErrorCode.OVERLOADED);
            assertThat(refusal.retryAfterSeconds()).isPositive();
            return true;
        }
    }
}
