package dev.lastro.index.letter;

import dev.lastro.index.database.Database;
import dev.lastro.index.database.Values;
import dev.lastro.index.fleet.Fleet;
import dev.lastro.protocol.Lane;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Hands waiting letters to workers. A lease lasts as long as its worker's heartbeat, however long the work takes; a
 * lease whose worker vanished is the evidence that the letter may have crashed it.
 */
@Component
public class RetryQueue {

    /** One crash could be anybody's kill -9, and catches every healthy message that the worker held. */
    public static final int CRASHES_TO_SUSPECT = 2;

    /** The fingerprint is that of the write as it was sent, which a letter made from stored text does not repeat. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Leased(
            long id,
            Lane lane,
            byte[] body,
            @Nullable String fingerprint,
            boolean replayed,
            int crashes,
            @Nullable String traceparent) {}

    /**
     * Which letters a worker can take now.
     *
     * @param stalled the collections whose model is down; letters that wait for it are left waiting
     * @param suspects whether to take those that may have crashed a worker, or the others
     */
    public record Wanted(Lane lane, Set<String> stalled, boolean suspects) {
        Values values() {
            return Values.of("lane", lane)
                    .and("stalled", stalled)
                    .and("suspects", suspects)
                    .and("suspect_from", CRASHES_TO_SUSPECT);
        }
    }

    /** How much of the table's bounds is used, by dead and waiting letters together. */
    public record Usage(long count, long bytes) {}

    private static final String AVAILABLE = """
            from letters
            where not dead and not superseded and lane = :lane and leased_by is null and (crashes >= :suspect_from) = :suspects
              and not (waits_for_model and collection = any(:stalled::text[]))
            """;

    private final Database database;

    RetryQueue(Database database) {
        this.database = database;
    }

    public boolean any(Wanted wanted) {
        return database.sql("select exists (select " + AVAILABLE + ")")
                .paramSource(wanted.values())
                .query(Boolean.class)
                .single();
    }

    /** The oldest letters, up to a count, and up to a size that only the first may exceed. */
    public List<Leased> lease(String workerId, Wanted wanted, int count, int bytes) {
        return database.sql("with oldest as (select id, sent_at, size " + AVAILABLE + """
                                  and exists (select from workers
                                              where id = :worker and seen_at > now() - :silence::interval)
                                order by sent_at limit :count for update skip locked),
                     sized as (select id, sum(size) over (order by sent_at, id) - size as before from oldest)
                update letters set leased_by = :worker
                where id in (select id from sized where before < :bytes)
                returning id, body, nullif(fingerprint, '') as fingerprint, replayed, crashes, traceparent
                """)
                .paramSource(wanted.values()
                        .and("worker", workerId)
                        .and("silence", Fleet.PRESUMED_DEAD)
                        .and("count", count)
                        .and("bytes", bytes))
                .query((row, number) -> new Leased(
                        row.getLong("id"),
                        wanted.lane(),
                        row.getBytes("body"),
                        row.getString("fingerprint"),
                        row.getBoolean("replayed"),
                        row.getInt("crashes"),
                        row.getString("traceparent")))
                .list();
    }

    /** Gives back the worker's suspects, or its other letters, but for those that it still holds. */
    public void release(String workerId, boolean suspects, Set<Long> stillHeld) {
        database.sql("""
                update letters set leased_by = null
                where leased_by = :worker and (crashes >= :suspect_from) = :suspects and id <> all(:held::bigint[])
                """)
                .paramSource(Values.of("worker", workerId)
                        .and("suspect_from", CRASHES_TO_SUSPECT)
                        .and("suspects", suspects)
                        .and("held", stillHeld))
                .update();
    }

    /** Frees the letters of workers that have died, counting a crash against each. */
    public void reclaim() {
        database.sql("""
                update letters set leased_by = null, crashes = crashes + 1
                where leased_by is not null
                  and leased_by not in (select id from workers where seen_at > now() - :silence::interval)
                """).paramSource(Values.of("silence", Fleet.PRESUMED_DEAD)).update();
    }

    public Usage usage() {
        return database.sql("select count(*), coalesce(sum(size), 0) from letters where not superseded")
                .query((row, number) -> new Usage(row.getLong(1), row.getLong(2)))
                .single();
    }
}
