package dev.lastro.bench.chaos.model;

import java.util.List;

/**
 * Writes of one tenant that are sent together.
 *
 * @param waits whether a request by HTTP asks for the outcomes
 */
public record Request(Route route, boolean waits, List<PlannedWrite> writes) {

    /** The way into Lastro. */
    public enum Route {
        HTTP,
        PRODUCER
    }

    public String tenant() {
        return writes.getFirst().key().tenant();
    }
}
