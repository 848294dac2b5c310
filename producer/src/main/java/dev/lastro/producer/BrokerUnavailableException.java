package dev.lastro.producer;

/** The broker did not confirm the write, with code {@code broker_unavailable}. Sending it again is safe. */
public final class BrokerUnavailableException extends PublishException {

    public enum Reason {
        /** There is no connection, or the broker closed it or denied access. */
        DOWN,
        /** A memory or disk alarm has stopped all publishers. */
        BLOCKED,
        /** The timeout passed without an answer. */
        NO_CONFIRM,
        /** No server has declared the exchange and queues, or the lane's binding is gone. */
        UNROUTABLE,
        /** The producer already holds as many unconfirmed writes as it may. */
        BUSY,
        /** The producer has been closed. */
        CLOSED
    }

    private final Reason reason;
    private final boolean mayStillArrive;

    public BrokerUnavailableException(Reason reason, String explanation, boolean mayStillArrive) {
        this(new Outage(reason, explanation), mayStillArrive);
    }

    BrokerUnavailableException(Outage outage, boolean mayStillArrive) {
        super("broker_unavailable", outage.explanation() + ". " + arrivalNote(mayStillArrive), outage.cause());
        this.reason = outage.reason();
        this.mayStillArrive = mayStillArrive;
    }

    public Reason reason() {
        return reason;
    }

    /** True if the write had left this process, so that it may be indexed although it was not confirmed. */
    public boolean mayStillArrive() {
        return mayStillArrive;
    }

    private static String arrivalNote(boolean mayStillArrive) {
        return mayStillArrive ? "The write may still arrive; sending it again is safe." : "The write was not stored.";
    }
}
