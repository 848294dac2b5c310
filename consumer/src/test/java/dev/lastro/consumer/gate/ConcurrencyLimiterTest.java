package dev.lastro.consumer.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastro.models.Urgency;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ConcurrencyLimiterTest {

    private volatile Instant now = Instant.EPOCH;
    private final ConcurrencyLimiter gate =
            new ConcurrencyLimiter("a test", new SlowStart(4, Duration.ofSeconds(1), () -> now));

    @Test
    void aClosedGateAdmitsNobodyAndSendsAwayThoseWhoWait() throws Exception {
        assertThat(gate.enter(Urgency.LIVE)).isEmpty();
        gate.open();
        assertThat(gate.enter(Urgency.LIVE)).isPresent();
        Future<Optional<ConcurrencyLimiter.Permit>> waiter = lineUp(Urgency.LIVE);

        gate.close();

        assertThat(waiter.get()).isEmpty();
        assertThat(gate.limit()).isZero();
    }

    @Test
    void liveWorkOvertakesBulkWorkThatCameFirst() throws Exception {
        gate.open();
        ConcurrencyLimiter.Permit inside = gate.enter(Urgency.BULK).orElseThrow();
        Future<Optional<ConcurrencyLimiter.Permit>> bulk = lineUp(Urgency.BULK);
        Future<Optional<ConcurrencyLimiter.Permit>> live = lineUp(Urgency.LIVE);

        inside.close();

        ConcurrencyLimiter.Permit next = live.get().orElseThrow();
        assertThat(bulk).isNotDone();
        next.close();
        assertThat(bulk.get()).isPresent();
    }

    @Test
    void aWaiterIsLetInWhenTimeRaisesTheLimitAndReopeningStartsOver() throws Exception {
        gate.open();
        gate.enter(Urgency.BULK).orElseThrow().succeeded();
        Future<Optional<ConcurrencyLimiter.Permit>> waiter = lineUp(Urgency.BULK);

        now = Instant.EPOCH.plusSeconds(1);

        assertThat(waiter.get()).isPresent();
        assertThat(gate.limit()).isEqualTo(2);
        gate.close();
        gate.open();
        assertThat(gate.limit()).isOne();
    }

    private Future<Optional<ConcurrencyLimiter.Permit>> lineUp(Urgency urgency) {
        FutureTask<Optional<ConcurrencyLimiter.Permit>> entry = new FutureTask<>(() -> gate.enter(urgency));
        Thread thread = Thread.ofPlatform().daemon().start(entry);
        await().forever().until(() -> thread.getState() == Thread.State.TIMED_WAITING);
        return entry;
    }
}
