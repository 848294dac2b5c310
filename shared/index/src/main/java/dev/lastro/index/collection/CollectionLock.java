package dev.lastro.index.collection;

import dev.lastro.index.database.Database;
import dev.lastro.index.database.Outages;
import java.util.Optional;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;

/**
 * Keeps a collection's settings and generations still while documents are committed. It is an advisory lock and not a
 * lock on the collection's row, which every worker's transaction would then have to write to.
 */
@Component
public class CollectionLock {

    /** The first half of the advisory lock's key, which spells LAST; the second is a hash of the collection's name. */
    private static final int LOCK_SPACE = 0x4C415354;

    private final Database database;

    CollectionLock(Database database) {
        this.database = database;
    }

    /** Holds the collection as the caller saw it until the transaction ends, or throws if it has changed. */
    public void share(CollectionView collection) {
        lock("pg_advisory_xact_lock_shared", collection.name());
        // A statement of its own: one that had waited for the lock would still see the row from before the wait.
        Optional<Integer> revision = database.sql("select revision from collections where id = ?")
                .param(collection.id())
                .query((row, number) -> row.getInt(1))
                .optional();
        if (!revision.equals(Optional.of(collection.revision()))) {
            throw new OutdatedException("Collection " + collection.name());
        }
    }

    /**
     * Waits for the commits in flight, and keeps new ones out until the transaction ends. New ones queue behind the wait
     * too, so it gives way to a huge document's commit and throws {@link OutdatedException}.
     */
    void take(String collection) {
        database.sql("set local lock_timeout = '3s'").update();
        try {
            lock("pg_advisory_xact_lock", collection);
        } catch (DataAccessException e) {
            throw Outages.isTimeout(e) ? new OutdatedException("Collection " + collection) : e;
        }
    }

    private void lock(String function, String collection) {
        database.sql("select " + function + "(?, ?)")
                .params(LOCK_SPACE, collection.hashCode())
                .query()
                .singleRow();
    }
}
