package dev.lastro.consumer.failure;

import dev.lastro.runtime.job.ClassifiedFailure;

/** Carries a classified {@link Failure} out of the step that met it. */
public final class FailureException extends RuntimeException implements ClassifiedFailure {

    private final transient Failure failure;

    public FailureException(Failure failure) {
        super(failure.reason());
        this.failure = failure;
    }

    /** For a thread that was interrupted because the worker is stopping. Keeps the interrupt set. */
    public static FailureException interrupted() {
        Thread.currentThread().interrupt();
        return new FailureException(new Failure.Paused("The worker is stopping"));
    }

    @Override
    public boolean isOutage() {
        return failure.isOutage();
    }

    public Failure failure() {
        return failure;
    }
}
