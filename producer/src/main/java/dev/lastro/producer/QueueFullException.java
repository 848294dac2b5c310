package dev.lastro.producer;

import dev.lastro.protocol.Lane;

/** The lane is at its limit, or the tenant at its share of it, with code {@code queue_full}. The write was not stored; send it again after a pause. */
public final class QueueFullException extends PublishException {

    private final Lane lane;

    public QueueFullException(Lane lane) {
        super(
                "queue_full",
                "The " + lane.routingKey()
                        + " lane is full for this tenant. The write was not stored; send it again after a pause.",
                null);
        this.lane = lane;
    }

    public Lane lane() {
        return lane;
    }
}
