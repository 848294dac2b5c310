package dev.lastro.server.api.write;

import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.database.Database;
import dev.lastro.index.document.FingerprintedWrite;
import dev.lastro.index.document.WritePrecheck;
import dev.lastro.runtime.health.DatabaseHealth;
import java.util.List;
import org.springframework.stereotype.Component;

/** Tells documents of the writes that the broker has confirmed, before their senders get a reply. */
@Component
class WriteAnnouncer {

    /** Each may have to wait out a busy pool. */
    private static final int ATTEMPTS = 3;

    private final Database database;
    private final DatabaseHealth health;
    private final WritePrecheck precheck;

    WriteAnnouncer(Database database, DatabaseHealth health, WritePrecheck precheck) {
        this.database = database;
        this.health = health;
        this.precheck = precheck;
    }

    /**
     * Showing a write as queued is worth a moment; hiding text is worth waiting for. Returns the deletes and restrictions
     * that could not take effect although PostgreSQL is up, and that therefore must not be acknowledged.
     */
    List<FingerprintedWrite> announce(CollectionView collection, List<FingerprintedWrite> writes) {
        if (writes.isEmpty()
                || health.ifUp(() -> database.briefly(writes.size(), () -> precheck.announce(collection, writes)))
                        .isPresent()) {
            return List.of();
        }
        List<FingerprintedWrite> restricting =
                writes.stream().filter(FingerprintedWrite::mayRestrict).toList();
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            if (restricting.isEmpty()
                    || !health.answersNow()
                    || health.ifUp(() -> precheck.announce(collection, restricting))
                            .isPresent()) {
                return List.of();
            }
        }
        return restricting;
    }
}
