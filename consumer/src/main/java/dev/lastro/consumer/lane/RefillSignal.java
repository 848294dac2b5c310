package dev.lastro.consumer.lane;

import dev.lastro.consumer.failure.FailureException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.springframework.stereotype.Component;

/**
 * Says that the table has letters to lease, or that the worker has room for more. With polling alone, threads would idle
 * beside the writes that this worker has just deferred.
 */
@Component
public class RefillSignal {

    private final Semaphore raised = new Semaphore(0);

    void raise() {
        raised.release();
    }

    /** Returns at once if it was raised since the last call, however often. */
    public void await(Duration timeout) {
        try {
            if (raised.tryAcquire(timeout.toNanos(), TimeUnit.NANOSECONDS)) {
                raised.drainPermits();
            }
        } catch (InterruptedException e) {
            throw FailureException.interrupted();
        }
    }
}
