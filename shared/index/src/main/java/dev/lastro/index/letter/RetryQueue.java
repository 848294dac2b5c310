package dev.lastro.index.letter;

import dev.lastro.index.database.Database;
import dev.lastro.index.database.Rows;
import dev.lastro.index.database.Values;
import dev.lastro.index.fleet.Fleet;
import dev.lastro.protocol.Lane;
import java.util.Comparator;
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

    /**
     * One crash could be anybody's kill -9, and catches every healthy message that the worker held.
     * The index {@code letters_backlogs}, and the statements that use it, have this number written out.
     */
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

    /** A lane's waiting letters of one tenant and collection. Both names are empty for messages that could not be read. */
    public record Backlog(String collection, String tenant, boolean waitsForModel) {}

    /** How many of a backlog's letters to take, up to a size that only the first may exceed. */
    public record Quota(Backlog backlog, int count, long bytes) {}

    /** How much of the table's bounds a tenant uses, with dead and waiting letters together. */
    public record Usage(String tenant, long count, long bytes) {}

    /** The condition of the index {@code letters_backlogs}. */
    private static final String AVAILABLE =
            " from letters l where not dead and not superseded and leased_by is null and crashes < 2 and lane = :lane ";

    private static final String BACKLOG = "waits_for_model, coalesce(collection, ''), coalesce(tenant, '')";

    private static final String SUSPECTS = """
             from letters
            where not dead and not superseded and lane = :lane and leased_by is null and crashes >= :suspect_from
              and not (waits_for_model and collection = any(:stalled::text[]))
            """;

    private static final String LEASE_CHOSEN = """
            update letters set leased_by = :worker
            where id = any(array(select id from chosen))
              and exists (select from workers where id = :worker and seen_at > now() - :silence::interval)
            returning id, body, nullif(fingerprint, '') as fingerprint, replayed, crashes, traceparent
            """;

    private final Database database;

    RetryQueue(Database database) {
        this.database = database;
    }

    /** It skips through the index, so a long backlog costs no more than a short one. */
    public List<Backlog> backlogs(Lane lane) {
        return database.sql("""
                with recursive backlogs (waits_for_model, collection, tenant) as (
                    (select %1$s %2$s order by 1, 2, 3 limit 1)
                    union all
                    select next.* from backlogs b,
                        lateral (select %1$s %2$s and (%1$s) > (b.waits_for_model, b.collection, b.tenant)
                                 order by 1, 2, 3 limit 1) as next)
                table backlogs
                """.formatted(BACKLOG, AVAILABLE))
                .paramSource(Values.of("lane", lane))
                .query(Rows.as(Backlog.class))
                .list();
    }

    /**
     * Each backlog's oldest letters, and in all up to a size that only the first may exceed. In place of a write it takes
     * the document's highest, whose commit concludes the others.
     */
    public List<Leased> lease(String workerId, Lane lane, List<Quota> quotas, long bytes) {
        String ofTheDocument =
                "(l.collection, l.tenant, l.document_id) = (old.collection, old.tenant, old.document_id)";
        return lease(
                workerId,
                lane,
                """
                with oldest as (
                         select q.place, q.bytes, old.*
                         from unnest(:for_model::boolean[], :collections::text[], :tenants::text[], :counts::int[], :bytes::bigint[])
                                  with ordinality as q (for_model, collection, tenant, count, bytes, place),
                              lateral (select id, collection, tenant, document_id, version, version_kind, sent_micros, sent_at,
                                              waits_for_model, size
                                       %2$s and (%1$s) = (q.for_model, q.collection, q.tenant)
                                         and (fingerprint is null
                                              or not exists (select from letters old where %3$s and old.leased_by is not null offset 0))
                                       order by sent_at limit q.count for update skip locked) as old),
                     highest as (
                         select distinct on (id) old.place, old.bytes, old.sent_at, coalesce(new.id, old.id) as id,
                                coalesce(new.size, old.size) as size
                         from oldest old left join lateral (
                             select id, size from (select * from letters l where %3$s offset 0) as l
                             where not dead and not superseded and leased_by is null and crashes < 2 and lane = :lane
                               and (version_kind, waits_for_model) = (old.version_kind, old.waits_for_model)
                               and version > old.version and sent_micros >= old.sent_micros
                             order by version desc limit 1) as new on true),
                     by_backlog as (
                         select *, sum(size) over (partition by place order by sent_at, id) - size as before from highest),
                     in_all as (
                         select id, sum(size) over (order by before, place, id) - size as before from by_backlog where before < bytes),
                     chosen as (
                         select id from letters
                         where id = any(array(select id from in_all where before < :all_bytes)) and leased_by is null
                         for update skip locked)
                """.formatted(BACKLOG, AVAILABLE, ofTheDocument),
                Values.of(
                                "for_model",
                                quotas.stream()
                                        .map(quota -> quota.backlog().waitsForModel())
                                        .toList())
                        .and(
                                "collections",
                                quotas.stream()
                                        .map(quota -> quota.backlog().collection())
                                        .toList())
                        .and(
                                "tenants",
                                quotas.stream()
                                        .map(quota -> quota.backlog().tenant())
                                        .toList())
                        .and("counts", quotas.stream().map(Quota::count).toList())
                        .and("bytes", quotas.stream().map(Quota::bytes).toList())
                        .and("all_bytes", bytes));
    }

    /** Whether a letter that may have crashed a worker can be tried. The {@code stalled} collections' models are down. */
    public boolean anySuspect(Lane lane, Set<String> stalled) {
        return database.sql("select exists (select" + SUSPECTS + ")")
                .paramSource(suspects(stalled).and("lane", lane))
                .query(Boolean.class)
                .single();
    }

    /** The oldest of them, if it is still there. */
    public List<Leased> leaseSuspect(String workerId, Lane lane, Set<String> stalled) {
        return lease(
                workerId,
                lane,
                "with chosen as (select id" + SUSPECTS + "order by sent_at limit 1 for update skip locked) ",
                suspects(stalled));
    }

    private static Values suspects(Set<String> stalled) {
        return Values.of("stalled", stalled).and("suspect_from", CRASHES_TO_SUSPECT);
    }

    private List<Leased> lease(String workerId, Lane lane, String chosen, Values values) {
        return database
                .sql(chosen + LEASE_CHOSEN)
                .paramSource(values.and("lane", lane).and("worker", workerId).and("silence", Fleet.PRESUMED_DEAD))
                .query((row, number) -> new Leased(
                        row.getLong("id"),
                        lane,
                        row.getBytes("body"),
                        row.getString("fingerprint"),
                        row.getBoolean("replayed"),
                        row.getInt("crashes"),
                        row.getString("traceparent")))
                .list()
                .stream()
                .sorted(Comparator.comparingLong(Leased::id))
                .toList();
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

    public List<Usage> usage() {
        return database.sql("""
                select coalesce(tenant, '') as tenant, count(*), sum(size) as bytes from letters where not superseded group by 1
                """).query(Rows.as(Usage.class)).list();
    }
}
