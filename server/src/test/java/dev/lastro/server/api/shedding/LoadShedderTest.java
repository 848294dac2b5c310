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
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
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
    void aQuietTenantIsNotShedForAnothersLineAndGetsTheNextPlace() {
        WorkingPlaces places = new WorkingPlaces(2, () -> 2, () -> FairShare.EQUAL, () -> now);
        Request first = new Request(places, "noisy");
        Request second = new Request(places, "noisy");
        Request third = new Request(places, "noisy");
        assertThat(places.aheadSince("noisy")).isPresent();
        assertThat(places.aheadSince("quiet")).isEmpty();
        now = now.plusSeconds(1);
        Request quiet = new Request(places, "quiet");

        first.finish();

        await().until(() -> quiet.working);
        assertThat(third.working).isFalse();
        quiet.finish();
        await().until(() -> third.working);
        List.of(second, third).forEach(Request::finish);
    }

    @Test
    void onSaturatedProcessorsPlacesAreKeptForOtherTenantsUnlessARequestIsStuck() {
        WorkingPlaces places = new WorkingPlaces(4, () -> 1, () -> FairShare.EQUAL, () -> now);
        Request stuck = new Request(places, "noisy");
        Request quiet = new Request(places, "quiet");
        Request next = new Request(places, "noisy");

        assertThat(List.of(stuck.working, next.working, quiet.working)).containsExactly(true, false, true);

        now = now.plusSeconds(2);
        await().until(() -> next.working);
        List.of(stuck, next, quiet).forEach(Request::finish);
    }

    @Test
    void onSaturatedProcessorsAnotherTenantsWriteIsLeftHalfOfThem() {
        WorkingPlaces places = new WorkingPlaces(4, () -> 2, () -> FairShare.EQUAL, () -> now);

        places.run("quiet", Duration.ofMinutes(1), () -> "dispatched", ApiException::databaseDown);
        List<Request> noisy = places.await("quiet", () -> {
            List<Request> two = List.of(new Request(places, "noisy"), new Request(places, "noisy"));
            assertThat(two).extracting(request -> request.working).containsExactly(true, false);
            return two;
        });

        await().until(() -> noisy.getLast().working);
        noisy.forEach(Request::finish);
    }

    @Test
    void aTenantAloneHasEveryPlaceHoweverBusyTheProcessors() {
        WorkingPlaces places = new WorkingPlaces(2, () -> 1, () -> FairShare.EQUAL, () -> now);

        List<Request> two = List.of(new Request(places, "alone"), new Request(places, "alone"));

        assertThat(two).allMatch(request -> request.working);
        two.forEach(Request::finish);
    }

    @Test
    void aRetryStormIsOneTenantsAndEndsWithItsSecond() {
        RefusalCounts counts = new RefusalCounts();

        assertThat(IntStream.range(0, 30).filter(any -> counts.countAndCheck("noisy", now)))
                .hasSize(10);
        assertThat(counts.countAndCheck("quiet", now)).isFalse();
        assertThat(counts.countAndCheck("noisy", now.plusSeconds(1))).isFalse();
    }

    /** Once it is made, it is either in line or at work, where it stays until it is finished. */
    private static final class Request {
        private final Semaphore finished = new Semaphore(0);
        volatile boolean working;

        Request(WorkingPlaces places, String tenant) {
            Thread thread = Thread.ofPlatform()
                    .daemon()
                    .start(() -> places.run(tenant, Duration.ofMinutes(1), this::work, ApiException::databaseDown));
            await().pollInterval(Duration.ofMillis(1))
                    .until(() -> working || thread.getState() == Thread.State.TIMED_WAITING);
        }

        void finish() {
            finished.release();
        }

        private boolean work() {
            working = true;
            finished.acquireUninterruptibly();
            return true;
        }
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
