package dev.lastro.index.collection;

import dev.lastro.index.database.Database;
import dev.lastro.index.database.Rows;
import dev.lastro.index.database.Values;
import dev.lastro.index.erasure.ErasureGuard;
import dev.lastro.index.erasure.Sweep;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Deletes a collection: its name is free at once, and its rows go a batch at a time. */
@Component
public class CollectionEraser {

    private static final String OWN = "collection_id = :id";
    private static final String NAMED = "collection = :name and ";
    private static final String UNTIL = "(select until_micros from erased_collections where name = :name)";
    private static final String UNTIL_TIME = "to_timestamp(" + UNTIL + " / 1e6)";

    /** Tables that know it by name may have rows of a new collection of that name. */
    private static final Sweep SWEEP = new Sweep(List.of(
            Sweep.letters(NAMED + "sent_micros <= " + UNTIL),
            Sweep.rows("spooled_files", "id", NAMED + "version is not null and touched_at <= " + UNTIL_TIME, 2),
            Sweep.documents(OWN),
            Sweep.rows("staged_vectors", "ctid", NAMED + "staged_at <= " + UNTIL_TIME, 5_000),
            Sweep.rows("catalog_entries", "ctid", OWN, 5_000),
            Sweep.rows("cached_answers", "key", OWN, 5_000),
            Sweep.rows("receipts", "write_id", OWN, 5_000),
            Sweep.rows("traces", "number", NAMED + "at <= " + UNTIL_TIME, 5_000)));

    public record Deleted(int id, String name) {}

    private final Database database;
    private final ErasureGuard guard;
    private final CollectionStore collections;
    private final Generations generations;

    CollectionEraser(Database database, ErasureGuard guard, CollectionStore collections, Generations generations) {
        this.database = database;
        this.guard = guard;
        this.collections = collections;
        this.generations = generations;
    }

    /** The writes that were sent until {@code now}, in microseconds, go with it. */
    public void begin(String name, long now) {
        database.inTransaction(() -> {
            guard.cutOffCollection(name, now);
            collections.delete(name);
        });
    }

    public List<Deleted> unfinished() {
        return database.sql(
                        "select id, deleted_name as name from collections where deleted_name is not null order by id")
                .query(Rows.as(Deleted.class))
                .list();
    }

    /** Takes one step, and returns whether it removed anything. */
    public boolean advance(JdbcClient session, Deleted collection) {
        Values values = Values.of("id", collection.id()).and("name", collection.name());
        if (SWEEP.removeSome(session, values)) {
            return true;
        }
        generations.removeDropped();
        session.sql("""
                with sources as (delete from catalog_sources where collection_id = :id),
                     golden as (delete from golden_sets where collection_id = :id),
                     thresholds as (delete from semantic_thresholds where collection_id = :id)
                delete from collections
                where id = :id and not exists (select from generations where collection_id = :id)
                  and not exists (select from documents where collection_id = :id)
                """).paramSource(values).update();
        return false;
    }
}
