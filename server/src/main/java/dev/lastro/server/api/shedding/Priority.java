package dev.lastro.server.api.shedding;

import dev.lastro.server.api.access.Caller;
import java.time.Duration;

/** In the order in which they are shed. */
public enum Priority {
    LOW(Duration.ZERO),
    BULK_WRITE(Duration.ofMillis(50)),
    ANSWER(Duration.ofMillis(150)),
    SEARCH(Duration.ofMillis(300)),
    LIVE_WRITE(Duration.ofMillis(600));

    /** A request joins the line only while those ahead of it have waited less than this. */
    final Duration tolerance;

    Priority(Duration tolerance) {
        this.tolerance = tolerance;
    }

    public Ticket of(Caller caller) {
        return new Ticket(caller.tenantIfAny().orElse(""), caller.lowPriority() ? LOW : this);
    }
}
