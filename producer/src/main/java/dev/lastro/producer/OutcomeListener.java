package dev.lastro.producer;

/** Define a bean of this type, and a Boot application is told what became of each write. */
@FunctionalInterface
public interface OutcomeListener {

    /** Called at least once for each event, on one of the application's instances. If it throws, the event comes again later. */
    void onOutcome(OutcomeEvent event);
}
