package dev.lastro.index.trace;

import dev.lastro.client.model.Page;
import dev.lastro.client.model.TraceRecord;
import dev.lastro.index.database.Database;
import dev.lastro.index.database.Rows;
import dev.lastro.index.database.Values;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** The stored traces of all API processes. */
@Component
public class Traces {
    private static final int EXPIRED_AT_ONCE = 10_000;

    private static final String SELECTED = """
             from traces
            where at >= :since and kind = coalesce(:kind, kind) and status = coalesce(:status, status)
              and tenant = coalesce(:tenant, tenant) and collection = coalesce(:collection, collection)
              and tenant not in (select tenant from erased_tenants where tenant is not null)
            """;

    /** A null matches everything. */
    public record Selection(
            Instant since,
            @Nullable String kind,
            @Nullable String status,
            @Nullable String tenant,
            @Nullable String collection) {
        Values values() {
            return Values.of("since", since)
                    .and("kind", kind)
                    .and("status", status)
                    .and("tenant", tenant)
                    .and("collection", collection);
        }
    }

    public record Count(String kind, String status, String cache, long requests) {}

    private record Numbered(long number, TraceRecord trace) {}

    private final Database database;

    Traces(Database database) {
        this.database = database;
    }

    public void add(List<TraceRecord> traces) {
        database.sql("""
                insert into traces (id, at, kind, tenant, collection, status, cache, detail)
                select t ->> 'id', (t ->> 'at')::timestamptz, t ->> 'kind', t ->> 'tenant', t ->> 'collection',
                       t ->> 'status', t ->> 'cache', t
                from jsonb_array_elements(?::jsonb) as t where not is_forgotten(t ->> 'tenant')
                """).param(JsonMapper.shared().writeValueAsString(traces)).update();
    }

    /**
     * The requests of one trace, newest first. Callers choose ids, so two tenants can have the same one.
     *
     * @param tenant null for all
     */
    public List<TraceRecord> find(String id, @Nullable String tenant, int most) {
        return database.sql("""
                select detail from traces where id = :id and tenant = coalesce(:tenant, tenant) and not is_erasing(tenant)
                order by number desc limit :most
                """)
                .paramSource(Values.of("id", id).and("tenant", tenant).and("most", most))
                .query((row, number) -> trace(row))
                .list();
    }

    /** Newest first. */
    public Page<TraceRecord> list(Selection selection, long before, int size) {
        List<Numbered> rows = database.sql(
                        "select number, detail" + SELECTED + "and number < :before order by number desc limit :limit")
                .paramSource(selection.values().and("before", before).and("limit", size + 1))
                .query((row, number) -> new Numbered(row.getLong("number"), trace(row)))
                .list();
        Page<Numbered> page = Page.of(rows, size, last -> Long.toString(last.number()));
        return new Page<>(page.items().stream().map(Numbered::trace).toList(), page.nextCursor());
    }

    public List<Count> count(Selection selection) {
        return database.sql("select kind, status, cache, count(*) as requests" + SELECTED + "group by 1, 2, 3")
                .paramSource(selection.values())
                .query(Rows.as(Count.class))
                .list();
    }

    /** Removes some of those that are too old or too many, and returns whether more are left. */
    public boolean expire(Duration retention, long most) {
        int removed = database.sql("""
                delete from traces
                where number in (select number from traces
                                 where at < now() - :retention::interval
                                    or number <= (select max(number) from traces) - :most
                                 limit :batch for update skip locked)
                """)
                .paramSource(Values.of("retention", retention).and("most", most).and("batch", EXPIRED_AT_ONCE))
                .update();
        return removed == EXPIRED_AT_ONCE;
    }

    private static TraceRecord trace(ResultSet row) throws SQLException {
        return JsonMapper.shared().readValue(row.getString("detail"), TraceRecord.class);
    }
}
