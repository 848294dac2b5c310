package dev.lastro.index.collection;

import dev.lastro.index.database.Database;
import dev.lastro.index.database.Maintenance;
import dev.lastro.index.database.Outages;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The table that holds one generation's passages. Nothing here takes a lock that a search would wait for. */
@Component
public class Partitions {

    private static final Logger log = LoggerFactory.getLogger(Partitions.class);

    /** The most that pgvector's HNSW takes in half precision. Larger vectors are searched exactly. */
    public static final int MAX_INDEXED_DIMENSIONS = 4_000;

    /** The first half of the advisory locks' keys. The second is a generation's id, or 0 for dropping any of them. */
    private static final int LOCK_SPACE = 0x4C415350;

    private final Database database;
    private final Maintenance maintenance;
    private final Set<Integer> discarding = ConcurrentHashMap.newKeySet();

    Partitions(Database database, Maintenance maintenance) {
        this.database = database;
        this.maintenance = maintenance;
    }

    /** Created apart and then attached: {@code create table … partition of} would lock the parent against readers. */
    void create(int generationId) {
        // Rows stay whole up to a page, or scoring each candidate would fetch its vector and lexemes from elsewhere.
        database.sql("create table %s (like passages) with (toast_tuple_target = 8160)".formatted(table(generationId)))
                .update();
        database.sql("alter table passages attach partition %s for values in (%d)"
                        .formatted(table(generationId), generationId))
                .update();
    }

    void indexEmpty(int generationId, int dimensions) {
        if (dimensions <= MAX_INDEXED_DIMENSIONS) {
            database.sql("create index " + hnsw(generationId, dimensions)).update();
        }
    }

    /** Builds HNSW in one go, at a quarter of the cost of inserting into it. False if another worker is at it. */
    boolean indexLoaded(int generationId, int dimensions) {
        return exclusively(List.of(generationId), session -> {
            String index = table(generationId) + "_hnsw";
            boolean valid = holds(
                    session,
                    "select exists (select from pg_index where indexrelid = to_regclass(?) and indisvalid)",
                    index);
            if (!valid && dimensions <= MAX_INDEXED_DIMENSIONS) {
                // Parallel builds can corrupt the index before pgvector 0.8.4, and would take processors from search.
                session.sql("set max_parallel_maintenance_workers = 0").update();
                session.sql("""
                        select set_config('maintenance_work_mem', '256MB', false)
                        where pg_size_bytes(current_setting('maintenance_work_mem')) < pg_size_bytes('256MB')
                        """).query().listOfRows();
                // An interrupted build leaves an invalid index behind.
                session.sql("drop index concurrently if exists " + index).update();
                session.sql("create index concurrently " + hnsw(generationId, dimensions))
                        .update();
            }
            session.sql("analyze " + table(generationId)).update();
        });
    }

    /**
     * Drops a damaged HNSW index, in the background since that waits for the transactions that use it. Searches are then
     * exact and inserts succeed, until a worker has {@linkplain Generations#restoreIndexes built it again}.
     */
    public void discardIndex(int generationId) {
        if (discarding.add(generationId)) {
            Thread.startVirtualThread(() -> {
                try {
                    exclusively(List.of(generationId), session -> {
                        log.warn(
                                "The vector index of generation {} is damaged; searches are exact until it is rebuilt",
                                generationId);
                        session.sql("drop index concurrently if exists " + table(generationId) + "_hnsw")
                                .update();
                    });
                } catch (DataAccessException e) {
                    log.warn("A damaged vector index could not be dropped: {}", Outages.describe(e));
                } finally {
                    discarding.remove(generationId);
                }
            });
        }
    }

    /** Detaches and drops, taking up an interrupted attempt where it stopped. False if another worker is at it. */
    boolean remove(int generationId) {
        // Behind an index build, a detach would hold its lock on the parent, and no partition could be attached.
        return exclusively(List.of(0, generationId), session -> {
            // PostgreSQL allows one unfinished detach at a time, whichever partition it is of.
            session.sql(
                            "select inhrelid::regclass::text from pg_inherits where inhparent = 'passages'::regclass and inhdetachpending")
                    .query(String.class)
                    .optional()
                    .ifPresent(pending -> session.sql("alter table passages detach partition " + pending + " finalize")
                            .update());
            String table = table(generationId);
            if (holds(session, "select exists (select from pg_inherits where inhrelid = to_regclass(?))", table)) {
                session.sql("alter table passages detach partition " + table + " concurrently")
                        .update();
            }
            session.sql("drop table if exists " + table).update();
        });
    }

    private boolean exclusively(List<Integer> locks, Consumer<JdbcClient> work) {
        return maintenance.session(session -> {
            boolean mine = locks.stream()
                    .allMatch(lock -> holds(session, "select pg_try_advisory_lock(?, ?)", LOCK_SPACE, lock));
            if (mine) {
                work.accept(session);
            }
            return mine;
        });
    }

    private static boolean holds(JdbcClient session, String condition, Object... values) {
        return session.sql(condition).params(values).query(Boolean.class).single();
    }

    private static String hnsw(int generationId, int dimensions) {
        return "%1$s_hnsw on %1$s using hnsw ((embedding::halfvec(%2$d)) halfvec_ip_ops)"
                .formatted(table(generationId), dimensions);
    }

    private static String table(int generationId) {
        return "passages_" + generationId;
    }
}
