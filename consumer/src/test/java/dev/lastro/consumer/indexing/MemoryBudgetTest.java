package dev.lastro.consumer.indexing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class MemoryBudgetTest {

    private final MemoryBudget budget = new MemoryBudget(100);

    @Test
    void theOldestReservationMayExceedTheBudgetAndTheOthersWaitForIt() throws InterruptedException {
        MemoryBudget.Reservation oldest = budget.reservation();
        MemoryBudget.Reservation next = budget.reservation();
        oldest.resize(40);
        next.resize(40);

        Thread growing = Thread.startVirtualThread(() -> next.resize(500));
        await().until(() -> growing.getState() == Thread.State.WAITING);
        oldest.resize(500);
        assertThat(growing.isAlive()).isTrue();

        oldest.close();
        assertThat(growing.join(Duration.ofMinutes(1))).isTrue();
    }
}
