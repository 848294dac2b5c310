package dev.lastro.index.document;

import static java.util.Objects.requireNonNull;

import dev.lastro.client.model.WriteError;
import dev.lastro.index.answer.CachedAnswers;
import dev.lastro.index.collection.CollectionLock;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.collection.OutdatedException;
import dev.lastro.index.database.Database;
import dev.lastro.index.database.Values;
import dev.lastro.index.erasure.ErasureGuard;
import dev.lastro.index.passage.PassageWriter;
import dev.lastro.index.receipt.IndexingUsage;
import dev.lastro.index.receipt.Outcome;
import dev.lastro.index.receipt.Receipts;
import dev.lastro.index.receipt.StoredReceipt;
import dev.lastro.index.spool.Spool;
import dev.lastro.protocol.DocumentKey;
import dev.lastro.protocol.Write;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Applies prepared writes: state, passages and receipts in one transaction, so that a document changes all at once. */
@Component
public class Committer {

    /**
     * A write with what was prepared for it.
     *
     * @param draft null for a delete, and for an upsert that seemed to need no work
     * @param letterId the letter that the write was taken from, if it was
     */
    public record Entry(
            FingerprintedWrite fingerprinted,
            @Nullable PreparedDocument draft,
            @Nullable Long letterId) {}

    public sealed interface Result {
        record Done(StoredReceipt receipt) implements Result {}

        /** Nothing was written for this entry: the caller has to make a dead letter of it. */
        record Refused(WriteError cause) implements Result {}
    }

    private record Judged(Entry entry, StoredState stored, Verdict verdict, Result result) {
        FingerprintedWrite fingerprinted() {
            return entry.fingerprinted();
        }

        Stream<Transition> transition(CollectionView collection) {
            return switch (verdict) {
                case APPLY, UNCHANGED -> Stream.of(Transition.applying(stored, fingerprinted(), collection));
                case STALE -> Stream.of(Transition.learning(stored, fingerprinted()));
                case VERSION_CONFLICT, VERSION_KIND_MISMATCH, FORBIDDEN -> Stream.empty();
            };
        }
    }

    private final Database database;
    private final CollectionLock collectionLock;
    private final DocumentStates states;
    private final HistoryWriter histories;
    private final DocumentRows rows;
    private final GenerationWriter generations;
    private final Receipts receipts;
    private final Spool spool;
    private final CachedAnswers answers;
    private final ErasureGuard erasures;

    Committer(
            Database database,
            CollectionLock collectionLock,
            DocumentStates states,
            HistoryWriter histories,
            DocumentRows rows,
            GenerationWriter generations,
            Receipts receipts,
            Spool spool,
            CachedAnswers answers,
            ErasureGuard erasures) {
        this.database = database;
        this.collectionLock = collectionLock;
        this.states = states;
        this.histories = histories;
        this.rows = rows;
        this.generations = generations;
        this.receipts = receipts;
        this.spool = spool;
        this.answers = answers;
        this.erasures = erasures;
    }

    /**
     * Commits writes to distinct documents and returns their results in order.
     *
     * @throws OutdatedException if the collection has changed, or a document has while its write was being prepared
     */
    public List<Result> commit(CollectionView collection, List<Entry> entries) {
        Map<DocumentKey, Long> large = rowKeysOfLarge(collection, entries);
        return database.transaction(() -> {
            List<Entry> surviving =
                    erasures.surviving(entries, entry -> entry.fingerprinted().envelope());
            Iterator<Result> results = apply(collection, surviving, large).iterator();
            return entries.stream()
                    .map(entry -> surviving.size() == entries.size() || surviving.contains(entry)
                            ? results.next()
                            : drop(entry))
                    .toList();
        });
    }

    private List<Result> apply(CollectionView collection, List<Entry> entries, Map<DocumentKey, Long> large) {
        collectionLock.share(collection);
        entries.forEach(entry -> Optional.ofNullable(
                        large.get(entry.fingerprinted().key()))
                .ifPresent(rowKey ->
                        generations.insertEarly(rowKey, entry.fingerprinted().key(), requireNonNull(entry.draft()))));
        List<Judged> judged = lockAndJudge(collection, entries, large.keySet());
        issueReceipts(collection, judged);
        histories.save(
                collection,
                judged.stream().flatMap(write -> write.transition(collection)).toList());
        // After the histories, which keep the file of a superseded write.
        spool.release(judged.stream()
                .filter(write -> write.result() instanceof Result.Done)
                .flatMap(
                        write -> Stream.ofNullable(write.fingerprinted().write().spoolId()))
                .toList());
        List<Judged> applied = judged.stream()
                .filter(write -> write.verdict() == Verdict.APPLY)
                .toList();
        writeContents(collection, applied);
        List<GenerationWriter.Applied> changed = applied.stream()
                .map(write -> new GenerationWriter.Applied(
                        write.stored().rowKey(),
                        write.fingerprinted().key(),
                        write.entry().draft()))
                .toList();
        collection.generations().forEach(generation -> generations.write(generation, changed));
        return judged.stream().map(Judged::result).toList();
    }

    /** A write that an erasure covers leaves nothing, not even a receipt. */
    private Result drop(Entry entry) {
        database.sql("delete from letters where id = ?::bigint")
                .param(entry.letterId())
                .update();
        spool.release(Optional.ofNullable(entry.fingerprinted().write().spoolId()).stream()
                .toList());
        return new Result.Done(StoredReceipt.of(entry.fingerprinted().write(), Outcome.STALE, IndexingUsage.NONE));
    }

    /** A new document's row is made in a transaction of its own, or the lock on it would last as long as the inserts. */
    private Map<DocumentKey, Long> rowKeysOfLarge(CollectionView collection, List<Entry> entries) {
        Map<DocumentKey, Long> rowKeys = new HashMap<>();
        for (Entry entry : entries) {
            if (entry.draft() != null
                    && entry.draft().passages().values().stream().anyMatch(PassageWriter::isLarge)) {
                database.inTransaction(() -> {
                    if (!erasures.covers(entry.fingerprinted().envelope())) {
                        rowKeys.put(
                                entry.fingerprinted().key(),
                                states.lock(collection, entry.fingerprinted().key())
                                        .rowKey());
                    }
                });
            }
        }
        return rowKeys;
    }

    private List<Judged> lockAndJudge(CollectionView collection, List<Entry> entries, Set<DocumentKey> insertedEarly) {
        Map<DocumentKey, StoredState> locked = states.lock(
                collection,
                entries.stream().map(entry -> entry.fingerprinted().key()).toList());
        List<Judged> judged = new ArrayList<>();
        for (Entry entry : entries) {
            StoredState stored = requireNonNull(locked.get(entry.fingerprinted().key()));
            Verdict verdict = entry.fingerprinted().judge(stored, collection);
            boolean unprepared = !entry.fingerprinted().isDelete() && entry.draft() == null;
            if (verdict == Verdict.APPLY
                    ? unprepared
                    : insertedEarly.contains(entry.fingerprinted().key())) {
                throw new OutdatedException("A document");
            }
            judged.add(new Judged(entry, stored, verdict, resultOf(entry, stored, verdict)));
        }
        return judged;
    }

    private void writeContents(CollectionView collection, List<Judged> applied) {
        List<DocumentRows.Upsert> upserts = new ArrayList<>();
        List<Long> deletes = new ArrayList<>();
        for (Judged write : applied) {
            PreparedDocument draft = write.entry().draft();
            long rowKey = write.stored().rowKey();
            if (draft == null) {
                deletes.add(rowKey);
            } else {
                upserts.add(new DocumentRows.Upsert(
                        rowKey,
                        draft.content(),
                        draft.extraction(),
                        requireNonNull(write.fingerprinted().write().content()).sha256()));
            }
        }
        rows.store(upserts);
        rows.erase(collection, deletes);
        answers.forget(applied.stream()
                .filter(write -> write.stored().fingerprint() != null)
                .map(write -> write.stored().rowKey())
                .toList());
        spool.releaseOvertaken(
                applied.stream().map(write -> write.fingerprinted().write()).toList());
    }

    private void issueReceipts(CollectionView collection, List<Judged> judged) {
        List<StoredReceipt> issued = new ArrayList<>();
        List<Values> spentLetters = new ArrayList<>();
        for (Judged write : judged) {
            if (write.result() instanceof Result.Done(StoredReceipt receipt)) {
                issued.add(receipt);
                if (write.entry().letterId() != null) {
                    spentLetters.add(Values.of("letter", write.entry().letterId()));
                }
            }
        }
        receipts.save(collection.id(), issued);
        database.batch("delete from letters where id = :letter", spentLetters);
    }

    private static Result resultOf(Entry entry, StoredState stored, Verdict verdict) {
        Write write = entry.fingerprinted().write();
        PreparedDocument draft = entry.draft();
        return switch (verdict) {
            case APPLY ->
                new Result.Done(
                        draft == null
                                ? StoredReceipt.of(write, Outcome.DELETED, IndexingUsage.NONE)
                                : StoredReceipt.of(write, Outcome.INDEXED, draft.usage())
                                        .with(draft.extraction().warnings()));
            case UNCHANGED -> new Result.Done(stored.unchangedBy(write));
            case STALE -> new Result.Done(StoredReceipt.of(write, Outcome.STALE, IndexingUsage.NONE));
            case VERSION_CONFLICT, VERSION_KIND_MISMATCH, FORBIDDEN ->
                new Result.Refused(verdict.refusal(write.version()).orElseThrow());
        };
    }
}
