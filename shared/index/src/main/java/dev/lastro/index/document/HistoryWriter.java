package dev.lastro.index.document;

import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.database.Database;
import dev.lastro.index.database.Values;
import dev.lastro.protocol.DocumentKey;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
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
        if (!changes.isEmpty()) {
            Map<DocumentKey, StoredState> states = changes.stream()
                    .collect(Collectors.toMap(Transition::key, Transition::after, (first, last) -> last));
            update(states.values());
            letters.review(collection, states);
        }
    }

    /** The list of keys keeps the look-up on the primary key, whatever the statistics of a fast-growing table say. */
    private void update(Collection<StoredState> states) {
        database.sql("""
                update documents d
                set version = n.version, version_kind = n.version_kind, sent_at = n.sent_at, fingerprint = n.fingerprint,
                    settings_revision = n.settings_revision, groups = n.groups, ended_at = n.ended_at,
                    first_numbered_at = n.first_numbered_at, first_clocked_at = n.first_clocked_at,
                    last_clocked_at = n.last_clocked_at, pending_writes = n.pending_writes,
                    restrictions = n.restrictions, pending_version = n.pending_version,
                    pending_kind = n.pending_kind, pending_error = n.pending_error, updated_at = now()
                from jsonb_populate_recordset(null::documents, :rows::jsonb) as n
                where d.key = n.key and d.key = any(:keys::bigint[])
                """)
                .paramSource(Values.of("rows", HistoryColumns.json(states))
                        .and("keys", states.stream().map(StoredState::rowKey).toList()))
                .update();
    }
}
