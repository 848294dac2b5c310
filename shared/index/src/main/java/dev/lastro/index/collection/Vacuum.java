package dev.lastro.index.collection;

import dev.lastro.index.database.Database;
import dev.lastro.index.database.Maintenance;
import dev.lastro.index.database.Rows;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.springframework.stereotype.Component;

/**
 * Vacuums the tables that every write churns, as soon as they are due. Autovacuum looks once a minute and is throttled, and
 * in that time a busy fleet rewrites a small collection several times over.
 */
@Component
public class Vacuum {

    private static final List<String> CHURNED = List.of(
            "documents",
            "document_texts",
            "letters",
            "outcome_events",
            "passage_changes",
            "staged_vectors",
            "term_frequencies");

    /** Autovacuum's own default. */
    private static final double DEAD_SHARE = 0.2;

    private static final int MIN_DEAD_ROWS = 2_000;

    /** The first half of an advisory lock's key. */
    private static final int LOCK_SPACE = 0x4C415356;

    private record Table(long live, long dead) {}

    /** The dead rows that a table's last vacuum left, since some transaction could still see them. Another would leave them too. */
    private final Map<String, Long> unremovable = new ConcurrentHashMap<>();

    private final Database database;
    private final Maintenance maintenance;
    private final Partitions partitions;

    Vacuum(Database database, Maintenance maintenance, Partitions partitions) {
        this.database = database;
        this.maintenance = maintenance;
        this.partitions = partitions;
    }

    public void vacuumTables() {
        CHURNED.forEach(name -> whenDue(name, () -> vacuum(name)));
    }

    /**
     * Takes as long as building their HNSW indexes does. A graph too large for memory is left to autovacuum, since its build
     * would hold back every other table's vacuum for hours. An erasure is left to finish first.
     */
    public void compactPassages() {
        List<Integer> generations = database.sql("""
                        select id from generations
                        where built and not dropping and %s
                          and not exists (select from erased_tenants where tenant is not null)
                        """.formatted(Partitions.buildsInMemory(
                        "coalesce(pg_stat_get_live_tuples(to_regclass('passages_' || id)), 0)", "cardinality(probe)")))
                .query((row, number) -> row.getInt(1))
                .list();
        generations.forEach(id -> whenDue(Partitions.table(id), () -> partitions.compact(id)));
    }

    private void whenDue(String name, BooleanSupplier vacuum) {
        Table table = read(name);
        unremovable.computeIfPresent(name, (same, rows) -> Math.min(rows, table.dead()));
        long left = unremovable.getOrDefault(name, 0L);
        if (table.dead() - left > Math.max(MIN_DEAD_ROWS, DEAD_SHARE * table.live()) && vacuum.getAsBoolean()) {
            unremovable.put(name, read(name).dead());
        }
    }

    /** False if another worker is at it. */
    private boolean vacuum(String name) {
        // Giving pages back would lock the table against its readers, and the next writes need them.
        return maintenance.exclusively(
                LOCK_SPACE,
                List.of(name.hashCode()),
                session -> session.sql("vacuum (truncate false) " + name).update());
    }

    private Table read(String name) {
        return database.sql("""
                        select coalesce(pg_stat_get_live_tuples(oid), 0) as live, coalesce(pg_stat_get_dead_tuples(oid), 0) as dead
                        from to_regclass(:name) as oid
                        """).param("name", name).query(Rows.as(Table.class)).single();
    }
}
