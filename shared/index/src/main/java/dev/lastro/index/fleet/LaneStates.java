package dev.lastro.index.fleet;

import dev.lastro.index.database.Database;
import dev.lastro.index.database.Rows;
import dev.lastro.index.database.Values;
import dev.lastro.protocol.Lane;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** What the fleet shares about each lane beside its queue. */
@Component
public class LaneStates {

    /**
     * One lane.
     *
     * @param caughtUpAt nothing still in the queue was sent before this
     * @param tenants those that have waiting letters
     */
    public record State(boolean paused, Instant caughtUpAt, List<Waiting> tenants) {

        public Map<String, Long> deferred() {
            return tenants.stream()
                    .filter(tenant -> tenant.deferred() > 0)
                    .collect(Collectors.toMap(Waiting::tenant, Waiting::deferred));
        }
    }

    /**
     * One tenant's waiting letters in a lane.
     *
     * @param deferred those that only await their turn
     * @param setAside those that met an outage, expired or were replayed
     * @param oldest when the oldest of either kind was sent
     */
    public record Waiting(String tenant, long deferred, long setAside, Instant oldest) {}

    private final Database database;

    LaneStates(Database database) {
        this.database = database;
    }

    public State read(Lane lane) {
        List<Waiting> tenants = database.sql("""
                select coalesce(tenant, '') as tenant, count(*) filter (where code = 'deferred') as deferred,
                       count(*) filter (where code <> 'deferred') as set_aside, min(sent_at) as oldest
                from letters where not dead and not superseded and lane = :lane group by 1
                """)
                .paramSource(Values.of("lane", lane))
                .query(Rows.as(Waiting.class))
                .list();
        return database.sql("select paused, caught_up_at from lanes where name = :lane")
                .paramSource(Values.of("lane", lane))
                .query((row, number) -> new State(row.getBoolean("paused"), Rows.instant(row, "caught_up_at"), tenants))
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
