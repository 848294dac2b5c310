package dev.lastro.runtime.job;

/** An exception that knows whether an outage caused it. A job's scheduler logs only the others. */
public interface ClassifiedFailure {

    boolean isOutage();
}
