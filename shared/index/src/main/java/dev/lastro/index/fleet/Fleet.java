package dev.lastro.index.fleet;

import dev.lastro.index.database.Database;
import dev.lastro.index.database.Rows;
import dev.lastro.index.database.Values;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.springframework.stereotype.Component;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** The workers that are alive, by their heartbeats and the database's clock. */
@Component
public class Fleet {

    public static final Duration HEARTBEAT = Duration.ofSeconds(1);
    public static final Duration PRESUMED_DEAD = Duration.ofSeconds(10);
    private static final Duration SILENT_AFTER = Duration.ofSeconds(4);

    /** Workers of two releases run side by side during an upgrade, so a report may have fields more or fewer. */
    private static final JsonMapper JSON = JsonMapper.builder()
            .disable(
                    DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
                    DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .build();

    /** A worker is {@code silent} once it has missed a few heartbeats, and its report no longer says what it holds. */
    public record Member(String id, Instant startedAt, Instant seenAt, boolean silent, WorkerReport report) {}

    private final Database database;

    Fleet(Database database) {
        this.database = database;
    }

    public void beat(String workerId, WorkerReport report) {
        database.sql("""
                insert into workers (id, report) values (?, ?::jsonb)
                on conflict (id) do update set seen_at = now(), report = excluded.report
                """).params(workerId, JSON.writeValueAsString(report)).update();
    }

    /** Also clears away the rows of workers that died long ago without leaving. */
    public void leave(String workerId) {
        database.sql("delete from workers where id = ? or seen_at < now() - interval '1 day'")
                .param(workerId)
                .update();
    }

    public List<Member> alive() {
        return database.sql("""
                select *, seen_at < now() - :silent::interval as silent
                from workers where seen_at > now() - :dead::interval order by started_at
                """)
                .paramSource(Values.of("silent", SILENT_AFTER).and("dead", PRESUMED_DEAD))
                .query((row, number) -> new Member(
                        row.getString("id"),
                        Rows.instant(row, "started_at"),
                        Rows.instant(row, "seen_at"),
                        row.getBoolean("silent"),
                        JSON.readValue(row.getString("report"), WorkerReport.class)))
                .list();
    }
}
