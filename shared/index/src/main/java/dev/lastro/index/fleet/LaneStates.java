package dev.lastro.index.fleet;

import dev.lastro.index.database.Database;
import dev.lastro.index.database.Values;
import dev.lastro.protocol.Lane;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** What the fleet shares about each lane beside its queue. */
@Component
public class LaneStates {

    /**
     * One lane.
     *
     * @param caughtUpAt nothing still in the queue was sent before this
     * @param oldestWaiting when the oldest of its waiting letters was sent; null if it has none
     */
    public record State(
            boolean paused,
            Instant caughtUpAt,
            long waiting,
            @Nullable Instant oldestWaiting) {}

    private final Database database;

    LaneStates(Database database) {
        this.database = database;
    }

    public State read(Lane lane) {
        return database.sql("""
                select paused, caught_up_at, waiting, oldest_waiting
                from lanes, (select count(*) as waiting, min(sent_at) as oldest_waiting
                             from letters where not dead and not superseded and lane = :lane) as letters
                where name = :lane
                """)
                .paramSource(Values.of("lane", lane))
                .query(State.class)
                .single();
    }

    public boolean isPaused(Lane lane) {
        return database.sql("select paused from lanes where name = ?")
                .param(lane.routingKey())
                .query(Boolean.class)
                .single();
    }

    public void setPaused(Lane lane, boolean paused) {
        database.sql("update lanes set paused = ? where name = ?")
                .params(paused, lane.routingKey())
                .update();
    }

    /** Notes that the queue was seen empty at this time, or that a message sent then has left its head. */
    public void caughtUp(Lane lane, Instant time) {
        database.sql("update lanes set caught_up_at = least(:time, now()) where name = :lane and caught_up_at < :time")
                .paramSource(Values.of("lane", lane).and("time", time))
                .update();
    }
}
