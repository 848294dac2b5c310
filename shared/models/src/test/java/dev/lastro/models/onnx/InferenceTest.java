package dev.lastro.models.onnx;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.models.Urgency;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class InferenceTest {
    private final InferenceExecutor inference = new InferenceExecutor(1);
    private final CountDownLatch release = new CountDownLatch(1);
    private Future<Boolean> running;

    @BeforeEach
    void occupyTheOnlyThread() {
        running = inference.passage(Urgency.BULK, "", () -> release.await(1, MINUTES));
    }

    @AfterEach
    void close() {
        inference.close();
    }

    @Test
    void passagesRunByUrgencyAndThenByArrival() throws Exception {
        List<String> order = new CopyOnWriteArrayList<>();
        List<Future<Boolean>> tasks = List.of("BACKGROUND 1", "BULK 2", "LIVE 3", "BULK 4", "LIVE 5", "BULK 6").stream()
                .map(name -> inference.passage(Urgency.valueOf(name.split(" ", 2)[0]), "", () -> order.add(name)))
                .toList();

        release.countDown();
        tasks.getFirst().get(1, MINUTES);

        assertThat(order).containsExactly("LIVE 3", "LIVE 5", "BULK 2", "BULK 4", "BULK 6", "BACKGROUND 1");
    }

    @Test
    void ownersTakeTurns() throws Exception {
        List<String> order = new CopyOnWriteArrayList<>();
        List<Future<Boolean>> tasks = Stream.of("a", "a", "a", "a", "b", "b")
                .map(owner -> inference.passage(Urgency.BULK, owner, () -> order.add(owner)))
                .toList();

        release.countDown();
        tasks.get(3).get(1, MINUTES);

        assertThat(order).containsExactly("a", "b", "a", "b", "a", "a");
    }

    @Test
    void aQueryDoesNotWaitForPassages() throws Exception {
        assertThat(inference.query(running::isDone).get(1, MINUTES)).isFalse();
    }

    @Test
    void closingLeavesNobodyWaiting() {
        Future<String> waiting = inference.passage(Urgency.LIVE, "", () -> "never");

        inference.close();

        assertThat(waiting).isCancelled();
    }
}
