package dev.lastro.client;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** The retries and the waiting that one call has left. */
final class RetryBudget {
    private static final Duration FIRST_BACKOFF = Duration.ofMillis(200);
    private static final int MAX_DOUBLINGS = 5;

    private final int maxRetries;
    private Duration waitLeft;
    private int retries;

    RetryBudget(int maxRetries, Duration maxWait) {
        this.maxRetries = maxRetries;
        this.waitLeft = maxWait;
    }

    /**
     * Waits as long as the server asked and a random time more, so that callers who were refused together do not return
     * together. Returns false at once if the budget does not reach that far.
     */
    boolean awaitRetry(Duration retryAfter) {
        if (retries >= maxRetries || retryAfter.compareTo(waitLeft) > 0) {
            return false;
        }
        long jitter =
                ThreadLocalRandom.current().nextLong(FIRST_BACKOFF.toMillis() << Math.min(retries, MAX_DOUBLINGS));
        Duration pause = Collections.min(List.of(retryAfter.plusMillis(jitter), waitLeft));
        retries++;
        waitLeft = waitLeft.minus(pause);
        try {
            Thread.sleep(pause);
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
