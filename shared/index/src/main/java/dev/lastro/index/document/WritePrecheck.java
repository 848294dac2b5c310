package dev.lastro.index.document;

import static java.util.Objects.requireNonNull;

import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.database.Database;
import dev.lastro.index.erasure.ErasureGuard;
import dev.lastro.index.receipt.IndexingUsage;
import dev.lastro.index.receipt.Outcome;
import dev.lastro.index.receipt.Receipts;
import dev.lastro.index.receipt.StoredReceipt;
import dev.lastro.protocol.DocumentKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** What can be done about writes without their text: telling their documents of them, and settling those that need no work. */
@Component
public class WritePrecheck {

    private final Database database;
    private final DocumentStates states;
    private final HistoryWriter histories;
    private final DocumentRows rows;
    private final ErasureGuard erasures;
    private final Receipts receipts;

    WritePrecheck(
            Database database,
            DocumentStates states,
            HistoryWriter histories,
            DocumentRows rows,
            ErasureGuard erasures,
            Receipts receipts) {
        this.database = database;
        this.states = states;
        this.histories = histories;
        this.rows = rows;
        this.erasures = erasures;
        this.receipts = receipts;
    }

    /** Concludes those of the writes, to distinct documents, that are stale or unchanged. The others need a worker. */
    public Map<FingerprintedWrite, StoredReceipt> settle(CollectionView collection, List<FingerprintedWrite> sent) {
        return database.transaction(() -> {
            List<FingerprintedWrite> writes = erasures.surviving(sent, FingerprintedWrite::envelope);
            Map<DocumentKey, StoredState> locked = lock(collection, writes);
            Map<FingerprintedWrite, StoredReceipt> settled = new HashMap<>();
            List<Transition> transitions = new ArrayList<>();
            for (FingerprintedWrite fingerprinted : writes) {
                StoredState state = requireNonNull(locked.get(fingerprinted.key()));
                Verdict verdict = fingerprinted.judge(state, collection);
                if (verdict == Verdict.STALE) {
                    transitions.add(Transition.learning(state, fingerprinted));
                    settled.put(
                            fingerprinted, StoredReceipt.of(fingerprinted.write(), Outcome.STALE, IndexingUsage.NONE));
                } else if (verdict == Verdict.UNCHANGED && !state.history().isContested(fingerprinted.known())) {
                    transitions.add(Transition.applying(state, fingerprinted, collection));
                    settled.put(fingerprinted, state.unchangedBy(fingerprinted.write()));
                }
            }
            histories.save(collection, transitions);
            receipts.announce(List.copyOf(settled.values()));
            return settled;
        });
    }

    /**
     * Notes writes that the broker holds, so that they show as queued, and readers whom they exclude find nothing. A
     * worker may have been quicker, and then this changes nothing. Returns how many documents were told.
     */
    public int announce(CollectionView collection, List<FingerprintedWrite> sent) {
        return database.transaction(() -> {
            List<FingerprintedWrite> writes = erasures.surviving(sent, FingerprintedWrite::envelope);
            Map<DocumentKey, StoredState> locked = lock(collection, writes);
            Map<DocumentKey, Transition> transitions = new HashMap<>();
            for (FingerprintedWrite fingerprinted : writes) {
                StoredState before = requireNonNull(locked.get(fingerprinted.key()));
                Transition earlier = transitions.get(fingerprinted.key());
                StoredState state = earlier == null ? before : earlier.after();
                if (state.openTo(
                        fingerprinted.write().writerGroups(),
                        fingerprinted.known().sentAt())) {
                    transitions.put(
                            fingerprinted.key(),
                            new Transition(
                                    fingerprinted.key(), before, state.learn(fingerprinted.known()), fingerprinted));
                }
            }
            histories.save(collection, List.copyOf(transitions.values()));
            rows.noteFolders(transitions.values());
            return transitions.size();
        });
    }

    private Map<DocumentKey, StoredState> lock(CollectionView collection, List<FingerprintedWrite> writes) {
        return states.lock(
                collection, writes.stream().map(FingerprintedWrite::key).toList());
    }
}
