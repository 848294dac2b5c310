package dev.lastro.index.document;

import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.receipt.IndexingUsage;
import dev.lastro.index.receipt.Outcome;
import dev.lastro.index.receipt.StoredReceipt;
import dev.lastro.protocol.Write;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the index knows of a document when it judges a write.
 *
 * @param groups those of the last upsert applied, or before that of the first one known. A tombstone keeps them, so that
 *     a key confined to others cannot learn of the document or restore it
 * @param passages how many it has in the active generation
 * @param tokens the size of those passages
 */
public record StoredState(
        long rowKey,
        WriteHistory history,
        int settingsRevision,
        @Nullable List<String> groups,
        int passages,
        long tokens,
        ExtractionRecord extraction) {

    /** Adds to the history's verdict who may write, and that settings which have changed leave nothing unchanged. */
    public Verdict judge(KnownWrite write, @Nullable List<String> writerGroups, CollectionView collection) {
        if (!openTo(writerGroups, write.sentAt())) {
            // What was sent before the document ended was not meant for the one that has its id now.
            return write.sentAt() <= history.endedAt() ? Verdict.STALE : Verdict.FORBIDDEN;
        }
        Verdict verdict = history.judge(write);
        return verdict == Verdict.UNCHANGED && settingsRevision != collection.settingsRevision()
                ? Verdict.APPLY
                : verdict;
    }

    /** Null unless the document has content. */
    public @Nullable String fingerprint() {
        KnownWrite applied = history.applied();
        return applied == null ? null : applied.fingerprint();
    }

    /**
     * Whether the write is the applied one, under today's settings and with today's extractor. A letter does not say whether
     * it holds a file, so under an older extractor it is kept, and its next attempt decides.
     */
    public boolean holds(KnownWrite write, CollectionView collection) {
        KnownWrite applied = history.learn(write).applied();
        return applied != null
                && applied.repeats(write)
                && applied.sentAt() >= write.sentAt()
                && (write.isDelete()
                        || (judge(write, null, collection) == Verdict.UNCHANGED && !extraction.isOutdated()));
    }

    /** The receipt of a write that changes nothing. */
    public StoredReceipt unchangedBy(Write write) {
        return StoredReceipt.of(write, Outcome.UNCHANGED, IndexingUsage.untouched(passages, tokens))
                .with(extraction.warnings());
    }

    /** Whether a sender confined to these groups, or to none if null, may change the document at that time. */
    public boolean openTo(@Nullable List<String> writerGroups, long sentAt) {
        return writerGroups == null
                || ((groups == null || !Collections.disjoint(groups, writerGroups))
                        && history.admits(writerGroups, sentAt));
    }

    public StoredState learn(KnownWrite write) {
        WriteHistory learned = history.learn(write);
        boolean isFirst = history.applied() == null
                && history.pending().isEmpty()
                && !learned.pending().isEmpty();
        List<String> first = isFirst ? write.groups() : groups;
        return with(learned, settingsRevision, first == null || first.isEmpty() ? null : first);
    }

    public StoredState forget(KnownWrite write) {
        return with(history.forget(write), settingsRevision, groups);
    }

    StoredState apply(KnownWrite write, CollectionView collection) {
        return with(history.apply(write), collection.settingsRevision(), write.isDelete() ? groups : write.groups());
    }

    StoredState purge(long now) {
        return with(history.purge(now), settingsRevision, null);
    }

    private StoredState with(WriteHistory newHistory, int newRevision, @Nullable List<String> newGroups) {
        return new StoredState(rowKey, newHistory, newRevision, newGroups, passages, tokens, extraction);
    }
}
