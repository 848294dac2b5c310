package dev.lastro.server.api.answer;

import static java.util.Objects.requireNonNull;

import dev.lastro.models.ModelException;
import dev.lastro.protocol.FullJitter;
import java.time.Duration;
import java.util.Set;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.springframework.retry.RetryContext;
import org.springframework.retry.backoff.BackOffContext;
import org.springframework.retry.backoff.BackOffPolicy;
import org.springframework.retry.support.RetryTemplate;
import org.springframework.stereotype.Component;

/** The one level at which a call to a chat model is tried again. */
@Component
class ChatRetries {
    private static final Set<ModelException.Kind> CAN_PASS = Set.of(
            ModelException.Kind.SERVER_ERROR,
            ModelException.Kind.UNREACHABLE,
            ModelException.Kind.TIMEOUT,
            ModelException.Kind.RATE_LIMITED,
            ModelException.Kind.BUSY);

    private record Progress(RetryContext retry) implements BackOffContext {}

    private final int attempts;
    private final FullJitter jitter;

    ChatRetries(AnswerSettings settings, RandomGenerator random) {
        this.attempts = settings.retry().attempts();
        this.jitter = new FullJitter(settings.retry().base(), settings.retry().cap(), random);
    }

    /** Gives each attempt the time that is left, and returns the first result or throws the last failure. */
    <T> T within(Deadline deadline, Function<Duration, T> attempt) {
        return RetryTemplate.builder()
                .maxAttempts(attempts)
                .retryOn(thrown -> thrown instanceof ModelException e && CAN_PASS.contains(e.kind()))
                .customBackoff(new Pauses(jitter, deadline))
                .build()
                .execute(context -> attempt.apply(deadline.left()));
    }

    /** Waits as long as the provider asked, plus full jitter; or gives up at once if that leaves too little time. */
    private record Pauses(FullJitter jitter, Deadline deadline) implements BackOffPolicy {
        @Override
        public BackOffContext start(RetryContext context) {
            return new Progress(context);
        }

        @Override
        public void backOff(BackOffContext context) {
            RetryContext retry = ((Progress) context).retry();
            ModelException failure = (ModelException) requireNonNull(retry.getLastThrowable());
            Duration pause = failure.retryAfter().orElse(Duration.ZERO).plus(jitter.after(retry.getRetryCount()));
            if (pause.plus(jitter.base()).compareTo(deadline.left()) >= 0) {
                throw failure;
            }
            try {
                Thread.sleep(pause);
            } catch (InterruptedException e) {
                throw ModelException.interrupted(failure.model());
            }
        }
    }
}
