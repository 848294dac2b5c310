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

    /** Up to here, comparing with every passage costs about what the index does, and misses nothing. */
    public static final int EXACT_UP_TO = 2_000;

    /** The server's own setting, if that is higher. */
    private static final String BUILD_MEMORY_BYTES =
            "greatest(pg_size_bytes(current_setting('maintenance_work_mem')), 256 << 20)";

    private static final int GRAPH_BYTES_PER_PASSAGE = 800;

    /** The first half of the advisory locks' keys. The second is a generation's id, or 0 for dropping any of them. */
    private static final int LOCK_SPACE = 0x4C415350;

    private final Database database;
    private final Maintenance maintenance;
    private final Set<Integer> discarding = ConcurrentHashMap.newKeySet();

    Partitions(Database database, Maintenance maintenance) {
        this.database = database;
        this.maintenance = maintenance;
    }

    /** A condition: whether the graph of so many passages is built in memory, with a tenth to spare. Beyond that a build is no quicker than inserts. */
    static String buildsInMemory(String passages, String dimensions) {
        return "%s * (%d * %s + %d) < 0.9 * %s"
                .formatted(passages, Short.BYTES, dimensions, GRAPH_BYTES_PER_PASSAGE, BUILD_MEMORY_BYTES);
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

    /** Builds HNSW in one go, at a quarter of the cost of inserting into it. False if another worker is at it. */
    boolean indexLoaded(int generationId, int dimensions) {
        return exclusively(List.of(generationId), session -> {
            String index = table(generationId) + "_hnsw";
            boolean valid = holds(
                    session,
                    "select exists (select from pg_index where indexrelid = to_regclass(?) and indisvalid)",
                    index);
            if (!valid && dimensions <= MAX_INDEXED_DIMENSIONS) {
                prepareToBuild(session);
                // An interrupted build leaves an invalid index behind.
                session.sql("drop index concurrently if exists " + index).update();
                session.sql("create index concurrently %s on %s using hnsw ((embedding::halfvec(%d)) halfvec_ip_ops)"
                                .formatted(index, table(generationId), dimensions))
                        .update();
            }
            session.sql("analyze " + table(generationId)).update();
        });
    }

    /**
     * Drops a damaged HNSW index, in the background since that waits for the transactions that use it. Searches are then
     * exact and inserts succeed, until a worker has {@linkplain Generations#buildIndex built it again}.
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

    /**
     * Clears out deleted passages. A vacuum would mend the graph around each one, which costs more than a new graph and
     * gives no space back, so the index is built again first. False if another worker is at it.
     */
    boolean compact(int generationId) {
        return exclusively(List.of(generationId), session -> {
            String index = table(generationId) + "_hnsw";
            // What an interrupted attempt leaves behind.
            for (String suffix : List.of("_ccnew", "_ccold")) {
                session.sql("drop index concurrently if exists " + index + suffix)
                        .update();
            }
            if (holds(session, "select to_regclass(?) is not null", index)) {
                prepareToBuild(session);
                session.sql("reindex index concurrently " + index).update();
            }
            // The first pass takes moments, and lets writes use the rows' space while the second mends the indexes.
            for (String indexCleanup : List.of("off", "auto")) {
                session.sql("vacuum (truncate false, index_cleanup " + indexCleanup + ") " + table(generationId))
                        .update();
            }
        });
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
        return maintenance.exclusively(LOCK_SPACE, locks, work);
    }

    private static void prepareToBuild(JdbcClient session) {
        // Parallel builds can corrupt the index before pgvector 0.8.4, and would take processors from search.
        session.sql("set max_parallel_maintenance_workers = 0").update();
        session.sql("select set_config('maintenance_work_mem', (" + BUILD_MEMORY_BYTES + " / 1024)::text, false)")
                .query()
                .listOfRows();
    }

    private static boolean holds(JdbcClient session, String condition, Object... values) {
        return session.sql(condition).params(values).query(Boolean.class).single();
    }

    /**
     * A statement that finds passages by their document names the partition. Given a condition on the generation, and
     * statistics from when the table was empty, PostgreSQL would read the whole primary key instead.
     */
    public static String table(int generationId) {
        return "passages_" + generationId;
    }
}
