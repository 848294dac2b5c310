package dev.lastro.index.document;

import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.database.Database;
import dev.lastro.index.database.Values;
import java.util.List;
import org.springframework.stereotype.Component;

/** Stores documents' new histories, and brings their letters into line. The caller holds the documents' locks. */
@Component
public class HistoryWriter {

    private final Database database;
    private final SupersededWrites superseded;
    private final LetterReview letters;

    HistoryWriter(Database database, SupersededWrites superseded, LetterReview letters) {
        this.database = database;
        this.superseded = superseded;
        this.letters = letters;
    }

    /** Comes before the documents' text is replaced, since a superseded write may have to be made again from it. */
    public void save(CollectionView collection, List<Transition> transitions) {
        List<Transition> changes =
                transitions.stream().filter(Transition::changes).toList();
        transitions.forEach(superseded::keep);
        database.batch(
                """
                update documents
                set version = :version, version_kind = :kind, sent_at = :sent_at, fingerprint = :fingerprint,
                    settings_revision = :settings_revision, groups = :groups::text[], ended_at = :ended_at,
                    first_numbered_at = :first_numbered_at, first_clocked_at = :first_clocked_at,
                    last_clocked_at = :last_clocked_at, pending_writes = :pending_writes::jsonb,
                    restrictions = :restrictions::jsonb, pending_version = :pending_version,
                    pending_kind = :pending_kind, pending_error = :pending_error, updated_at = now()
                where key = :key
                """, changes.stream().map(change -> values(change.after())).toList());
        letters.review(collection, changes);
    }

    private static Values values(StoredState state) {
        return HistoryColumns.values(state.history())
                .and("key", state.rowKey())
                .and("settings_revision", state.settingsRevision())
                .and("groups", state.groups());
    }
}
