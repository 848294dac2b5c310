package dev.lastro.index.letter;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.client.model.WriteError;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.database.Database;
import dev.lastro.index.document.DocumentStates;
import dev.lastro.index.document.HistoryWriter;
import dev.lastro.index.document.KnownWrite;
import dev.lastro.index.document.StoredState;
import dev.lastro.index.document.Transition;
import dev.lastro.index.document.Verdict;
import dev.lastro.index.erasure.ErasureGuard;
import dev.lastro.index.receipt.IndexingUsage;
import dev.lastro.index.receipt.Outcome;
import dev.lastro.index.receipt.Receipts;
import dev.lastro.index.receipt.StoredReceipt;
import dev.lastro.index.spool.Spool;
import dev.lastro.protocol.DocumentKey;
import dev.lastro.protocol.Version;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Files a letter together with what it means for its document and for whoever waits for the write. */
@Component
public class LetterFiler {

    private static final Letter.Waiting CLASH_PASSED =
            Letter.Waiting.forRoom("commit", "retry", "The write that it clashed with has been deleted");

    private final Database database;
    private final DocumentStates states;
    private final HistoryWriter histories;
    private final LetterRows rows;
    private final Receipts receipts;
    private final Spool spool;
    private final ErasureGuard erasures;

    LetterFiler(
            Database database,
            DocumentStates states,
            HistoryWriter histories,
            LetterRows rows,
            Receipts receipts,
            Spool spool,
            ErasureGuard erasures) {
        this.database = database;
        this.states = states;
        this.histories = histories;
        this.rows = rows;
        this.receipts = receipts;
        this.spool = spool;
        this.erasures = erasures;
    }

    /**
     * Returns the write's outcome if it now has one: failed, or another if no letter was needed after all.
     *
     * @param collection the one that the message names; null if there is no such collection
     */
    public Optional<Outcome> file(@Nullable CollectionView collection, Letter letter) {
        DocumentKey key = letter.envelope().key();
        KnownWrite write = letter.known().orElse(null);
        return database.transaction(() -> {
            if (erasures.covers(letter.envelope())) {
                rows.remove(letter);
                releaseFileOf(letter);
                return Optional.of(Outcome.STALE);
            }
            if (collection == null || key == null || write == null) {
                rows.store(letter);
                Optional<Outcome> outcome = outcomeOf(letter);
                if (key != null && outcome.isPresent()) {
                    Version version = requireNonNullElse(letter.envelope().version(), Version.numbered(0));
                    receipts.announce(List.of(receipt(letter, key, version, outcome.get())));
                }
                return outcome;
            }
            // Under the document's lock, so that a delete cannot pass between the check and the storing of text.
            return fileFor(collection, key, states.lock(collection, key), write, letter);
        });
    }

    /** Fails access closed, as filing would, for a write that has to wait in the broker instead. */
    public void withhold(CollectionView collection, Letter letter) {
        DocumentKey key = letter.envelope().key();
        KnownWrite write = letter.known().orElse(null);
        if (key != null && write != null) {
            database.inTransaction(() -> {
                if (!erasures.covers(letter.envelope())) {
                    tell(collection, key, states.lock(collection, key), write, letter);
                }
            });
        }
    }

    /** Stores writes to await their turn, all in one step. It tells their documents nothing, as a queue would not. */
    public void defer(List<Letter> letters) {
        database.inTransaction(() -> rows.defer(erasures.surviving(letters, Letter::envelope)));
    }

    /** It stays for as long as any letter names it. */
    private void releaseFileOf(Letter letter) {
        spool.release(Optional.ofNullable(letter.envelope().spoolId()).stream().toList());
    }

    private Optional<Outcome> fileFor(
            CollectionView collection, DocumentKey key, StoredState stored, KnownWrite write, Letter letter) {
        Verdict verdict = stored.judge(write, letter.envelope().writerGroups(), collection);
        if (verdict.applies() && Verdict.isClash(letter.disposition().code())) {
            return fileFor(collection, key, stored, write, letter.with(CLASH_PASSED));
        }
        Optional<Outcome> outcome;
        if (verdict == Verdict.STALE || (verdict.applies() && stored.holds(write, collection))) {
            rows.remove(letter);
            outcome = Optional.of(
                    verdict == Verdict.STALE ? Outcome.STALE : write.isDelete() ? Outcome.DELETED : Outcome.UNCHANGED);
        } else {
            rows.store(letter);
            if (verdict.applies()) {
                rows.replaceEarlierCopies(letter);
            }
            outcome = outcomeOf(letter);
        }
        outcome.ifPresent(
                known -> receipts.save(collection.id(), List.of(receipt(letter, key, write.version(), known))));
        tell(collection, key, stored, write, letter);
        releaseFileOf(letter);
        return outcome;
    }

    /** A write that its sender had no right to make must neither hide the document nor show in its state. */
    private void tell(CollectionView collection, DocumentKey key, StoredState stored, KnownWrite write, Letter letter) {
        StoredState after = stored.openTo(letter.envelope().writerGroups(), write.sentAt())
                ? stored.learn(letter.disposition() instanceof Letter.Dead dead ? write.failedWith(dead.code()) : write)
                : stored.forget(write);
        histories.save(collection, List.of(new Transition(key, stored, after, letter.fingerprinted())));
    }

    private static Optional<Outcome> outcomeOf(Letter letter) {
        return letter.disposition() instanceof Letter.Dead ? Optional.of(Outcome.FAILED) : Optional.empty();
    }

    private static StoredReceipt receipt(Letter letter, DocumentKey key, Version version, Outcome outcome) {
        WriteError cause = outcome == Outcome.FAILED
                ? new WriteError(
                        letter.disposition().code(), letter.disposition().reason())
                : null;
        return new StoredReceipt(
                letter.envelope().writeId(), key, version.number(), outcome, IndexingUsage.NONE, cause);
    }
}
