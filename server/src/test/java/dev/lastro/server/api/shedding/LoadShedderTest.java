package dev.lastro.server.api.shedding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastro.client.model.ErrorCode;
import dev.lastro.runtime.limits.FairShare;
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
            () -> FairShare.EQUAL,
            new SimpleMeterRegistry(),
            () -> now);

    @Test
    void theLongerTheLineHasStoodTheMoreKindsAreShedUntilItMoves() throws Exception {
        FutureTask<String> queued =
                new FutureTask<>(() -> shedder.run(new Ticket("noisy", Priority.SEARCH), () -> "served"));

        List<List<Priority>> shed = shedder.run(new Ticket("noisy", Priority.SEARCH), () -> {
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

    @Test
    void aQuietTenantIsNotShedForAnothersLineAndGetsTheNextPlace() throws Exception {
        WorkingPlaces places = new WorkingPlaces(2, () -> FairShare.EQUAL, () -> now);
        places.enter("noisy", Duration.ZERO);
        places.enter("noisy", Duration.ZERO);
        FutureTask<Boolean> noisy = waitIn(places, "noisy");

        assertThat(places.aheadSince("noisy")).isPresent();
        assertThat(places.aheadSince("quiet")).isEmpty();
        now = now.plusSeconds(1);
        FutureTask<Boolean> quiet = waitIn(places, "quiet");
        places.leave("noisy");

        assertThat(quiet.get()).isTrue();
        assertThat(noisy).isNotDone();
        places.leave("quiet");
        assertThat(noisy.get()).isTrue();
    }

    private static FutureTask<Boolean> waitIn(WorkingPlaces places, String tenant) {
        FutureTask<Boolean> entry = new FutureTask<>(() -> places.enter(tenant, Duration.ofMinutes(1)));
        Thread thread = Thread.ofPlatform().start(entry);
        await().pollInterval(Duration.ofMillis(1)).until(() -> thread.getState() == Thread.State.TIMED_WAITING);
        return entry;
    }

    private List<Priority> shedAfter(int millis) {
        now = Instant.EPOCH.plusMillis(millis);
        return Stream.of(Priority.values()).filter(this::isShed).toList();
    }

    private boolean isShed(Priority priority) {
        try {
            shedder.check(new Ticket("noisy", priority));
            return false;
        } catch (ApiException refusal) {
            assertThat(refusal.code()).isEqualTo(ErrorCode.OVERLOADED);
            assertThat(refusal.retryAfterSeconds()).isPositive();
            return true;
        }
    }
}
