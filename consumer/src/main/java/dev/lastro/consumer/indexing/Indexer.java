package dev.lastro.consumer.indexing;

import static java.util.Objects.requireNonNull;

import dev.lastro.consumer.failure.Failure;
import dev.lastro.consumer.failure.FailureException;
import dev.lastro.consumer.gate.DatabaseGate;
import dev.lastro.index.collection.CollectionStore;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.collection.OutdatedException;
import dev.lastro.index.document.Committer;
import dev.lastro.index.document.ContentCleaner;
import dev.lastro.index.document.DocumentStates;
import dev.lastro.index.document.FingerprintedWrite;
import dev.lastro.index.document.PreparedDocument;
import dev.lastro.index.document.StoredContent;
import dev.lastro.index.document.StoredState;
import dev.lastro.index.document.Verdict;
import dev.lastro.index.erasure.ErasureGuard;
import dev.lastro.index.passage.Passage;
import dev.lastro.index.receipt.StoredReceipt;
import dev.lastro.models.Urgency;
import dev.lastro.protocol.DocumentKey;
import dev.lastro.protocol.Metadata;
import dev.lastro.protocol.Write;
import dev.lastro.runtime.cost.CostRecorder;
import dev.lastro.text.cleaning.Cleaner;
import dev.lastro.text.extraction.document.Unread;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Applies a batch of writes to distinct documents of one collection: all of them, or none if it throws. */
@Component
public class Indexer {

    /** Each repeat needs another change to the collection or the document, so a few are plenty. */
    private static final int MAX_PREPARATIONS = 10;

    private final DatabaseGate database;
    private final CollectionStore collections;
    private final DocumentStates states;
    private final TextExtraction extraction;
    private final TextMemory memory;
    private final Preparation preparation;
    private final PassageMaker maker;
    private final InactiveGenerations inactive;
    private final Committer committer;
    private final IndexingMetrics metrics;
    private final Clock clock;
    private final CostRecorder costRecorder;
    private final ErasureGuard erasures;
    private final BacklogLimiter backlogs;

    Indexer(
            DatabaseGate database,
            CollectionStore collections,
            DocumentStates states,
            TextExtraction extraction,
            TextMemory memory,
            Preparation preparation,
            PassageMaker maker,
            InactiveGenerations inactive,
            Committer committer,
            IndexingMetrics metrics,
            Clock clock,
            CostRecorder costRecorder,
            ErasureGuard erasures,
            BacklogLimiter backlogs) {
        this.database = database;
        this.collections = collections;
        this.states = states;
        this.extraction = extraction;
        this.memory = memory;
        this.preparation = preparation;
        this.maker = maker;
        this.inactive = inactive;
        this.committer = committer;
        this.metrics = metrics;
        this.clock = clock;
        this.costRecorder = costRecorder;
        this.erasures = erasures;
        this.backlogs = backlogs;
    }

    /** An upsert with its passages, by generation id. */
    private record Prepared(Job job, StoredContent content, List<Unread> unread, Map<Integer, PassageMaker.Made> made) {

        PreparedDocument draft(CollectionView collection) {
            Map<Integer, List<Passage>> passages = new HashMap<>();
            made.forEach((generationId, one) -> passages.put(generationId, one.passages()));
            return new PreparedDocument(
                    content,
                    Preparation.recordOf(unread),
                    passages,
                    requireNonNull(made.get(collection.active().id())).usage());
        }
    }

    /** A document's clean content, and what was left unread of its file. */
    private record Read(Preparation.Input input, List<Unread> unread, boolean withNotes) {}

    /** Returns a result for each job, in order, or throws a {@link FailureException}. */
    public List<Committer.Result> index(List<Job> jobs, Urgency urgency) {
        try (TextMemory.Hold room = memory.hold(urgency)) {
            return index(jobs, urgency, room);
        }
    }

    private List<Committer.Result> index(List<Job> jobs, Urgency urgency, TextMemory.Hold room) {
        // Extracting a file is slow, and depends on only one setting that can be outdated.
        Map<Job, Read> extracted = new HashMap<>();
        for (int round = 1; ; round++) {
            try {
                CollectionView collection = collectionOf(jobs.getFirst());
                List<Job> upserts = needingWork(collection, jobs);
                boolean withNotes = collection.settings().notes();
                extracted.values().removeIf(read -> read.withNotes() != withNotes);
                List<Read> inputs = upserts.stream()
                        .map(job -> extracted.computeIfAbsent(job, any -> read(job, withNotes, urgency, room)))
                        .toList();
                List<Prepared> prepared = prepare(collection, upserts, inputs, urgency);
                return backlogs.run(jobs, urgency, () -> commit(collection, jobs, prepared));
            } catch (OutdatedException e) {
                if (round == MAX_PREPARATIONS) {
                    throw new FailureException(
                            new Failure.Transient(Failure.Stage.COMMIT, "contention", String.valueOf(e.getMessage())));
                }
            }
        }
    }

    private List<Prepared> prepare(CollectionView collection, List<Job> upserts, List<Read> inputs, Urgency urgency) {
        if (upserts.isEmpty()) {
            return List.of();
        }
        record Redacted(List<StoredContent> contents, List<Source> sources) {}
        Redacted redacted = backlogs.run(upserts, urgency, () -> {
            List<StoredContent> contents = preparation.prepare(
                    collection, inputs.stream().map(Read::input).toList());
            return new Redacted(
                    contents,
                    IntStream.range(0, upserts.size())
                            .mapToObj(i -> Source.of(
                                    collection,
                                    inputs.get(i).input().key(),
                                    contents.get(i).shown()))
                            .toList());
        });
        List<Source> sources = redacted.sources();
        Map<Integer, List<PassageMaker.Made>> made = new HashMap<>();
        made.put(collection.active().id(), maker.make(collection, collection.active(), sources, urgency));
        made.putAll(inactive.make(collection, sources, urgency));
        return IntStream.range(0, upserts.size())
                .mapToObj(i -> new Prepared(
                        upserts.get(i),
                        redacted.contents().get(i),
                        inputs.get(i).unread(),
                        made.entrySet().stream()
                                .collect(Collectors.toMap(
                                        Map.Entry::getKey, all -> all.getValue().get(i)))))
                .toList();
    }

    private List<Committer.Result> commit(CollectionView collection, List<Job> jobs, List<Prepared> upserts) {
        Map<Job, PreparedDocument> drafts =
                upserts.stream().collect(Collectors.toMap(Prepared::job, upsert -> upsert.draft(collection)));
        List<Committer.Entry> entries = jobs.stream()
                .map(job -> new Committer.Entry(job.fingerprinted(), drafts.get(job), job.letterId()))
                .toList();
        List<Committer.Result> results =
                metrics.time("commit", () -> database.call(() -> committer.commit(collection, entries)));

        for (Prepared upsert : upserts) {
            DocumentKey key = upsert.job().fingerprinted().key();
            upsert.made().forEach((generationId, made) -> maker.committed(generationId, key, made));
        }
        for (Committer.Result result : results) {
            if (result instanceof Committer.Result.Done(StoredReceipt receipt)) {
                costRecorder.postReuse(collection, receipt);
            }
        }
        return results;
    }

    private Read read(Job job, boolean withNotes, Urgency urgency, TextMemory.Hold room) {
        Write write = job.fingerprinted().write();
        if (requireNonNull(write.content()).isFile()) {
            room.forExtraction();
        }
        TextExtraction.Extracted extracted = extraction.contentOf(write, withNotes, urgency);
        // A file or a large text is alone in its batch.
        room.forText(extracted.content().text().length());
        String fileTitle = extracted.fileTitle() == null ? null : Cleaner.clean(extracted.fileTitle());
        return new Read(
                new Preparation.Input(
                        write.key(), ContentCleaner.clean(extracted.content()), fileTitle, Metadata.EMPTY),
                extracted.unread(),
                withNotes);
    }

    private CollectionView collectionOf(Job job) {
        String name = job.fingerprinted().key().collection();
        return database.call(() -> collections.find(name))
                .orElseThrow(() -> new FailureException(new Failure.Permanent(
                        Failure.Stage.PARSE,
                        "unknown_collection",
                        "There is no collection " + name + "; create it, then replay")));
    }

    /** The upserts that would change their documents as those stand now. The commit judges all of them again. */
    private List<Job> needingWork(CollectionView collection, List<Job> jobs) {
        Map<DocumentKey, StoredState> stored = database.call(() -> states.read(
                collection, jobs.stream().map(job -> job.fingerprinted().key()).toList()));
        List<Job> upserts = jobs.stream()
                .filter(job -> !job.fingerprinted().isDelete())
                .filter(job ->
                        job.fingerprinted().judge(stored.get(job.fingerprinted().key()), collection) == Verdict.APPLY)
                .toList();
        upserts.forEach(this::refuseIfOverdue);
        return database.call(
                () -> erasures.surviving(upserts, job -> job.fingerprinted().envelope()));
    }

    private void refuseIfOverdue(Job job) {
        if (!job.replayed() && job.fingerprinted().isOverdue(clock.instant())) {
            throw new FailureException(new Failure.Permanent(
                    Failure.Stage.QUEUE, FingerprintedWrite.OVERDUE.code(), FingerprintedWrite.OVERDUE.message()));
        }
    }

    /**
     * A write to be applied.
     *
     * @param letterId the letter that it was taken from, if it was
     * @param replayed whether an operator asked for it, which outranks its {@code deliver_by}
     */
    public record Job(
            FingerprintedWrite fingerprinted, @Nullable Long letterId, boolean replayed) {}
}
