package dev.lastro.consumer.failure;

import dev.lastro.protocol.FullJitter;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.springframework.retry.RetryContext;
import org.springframework.retry.RetryPolicy;
import org.springframework.retry.backoff.BackOffContext;
import org.springframework.retry.backoff.BackOffPolicy;
import org.springframework.retry.backoff.Sleeper;
import org.springframework.retry.policy.CompositeRetryPolicy;
import org.springframework.retry.policy.MaxAttemptsRetryPolicy;
import org.springframework.retry.policy.PredicateRetryPolicy;
import org.springframework.retry.policy.TimeoutRetryPolicy;
import org.springframework.retry.support.RetryTemplate;

/** Tries a write again after a transient failure. No client or driver below this retries, so attempts never multiply. */
public final class Retries {

    private final RetryTemplate template = new RetryTemplate();

    public Retries(RetrySettings settings, RandomGenerator random, Sleeper sleeper) {
        CompositeRetryPolicy policy = new CompositeRetryPolicy();
        policy.setPolicies(new RetryPolicy[] {
            new MaxAttemptsRetryPolicy(settings.attempts()),
            new TimeoutRetryPolicy(settings.total().toMillis()),
            new PredicateRetryPolicy(Retries::canPass)
        });
        template.setRetryPolicy(policy);
        template.setBackOffPolicy(
                new FullJitterPolicy(new FullJitter(settings.base(), settings.cap(), random), sleeper));
    }

    /** Returns the first result, or throws the last failure. */
    public <T> T run(Supplier<T> attempt) {
        return template.execute(context -> attempt.get());
    }

    private static boolean canPass(Throwable thrown) {
        return thrown instanceof FailureException e && e.failure() instanceof Failure.Transient;
    }

    /** spring-retry's own random policies never wait less than their interval, and stop varying at their cap. */
    static final class FullJitterPolicy implements BackOffPolicy {

        private record Progress(RetryContext retry) implements BackOffContext {}

        private final FullJitter jitter;
        private final Sleeper sleeper;

        FullJitterPolicy(FullJitter jitter, Sleeper sleeper) {
            this.jitter = jitter;
            this.sleeper = sleeper;
        }

        @Override
        public BackOffContext start(RetryContext context) {
            return new Progress(context);
        }

        @Override
        public void backOff(BackOffContext context) {
            try {
                sleeper.sleep(jitter.after(((Progress) context).retry().getRetryCount())
                        .toMillis());
            } catch (InterruptedException e) {
                throw FailureException.interrupted();
            }
        }
    }
}
