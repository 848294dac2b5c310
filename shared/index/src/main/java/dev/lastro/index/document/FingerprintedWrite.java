package dev.lastro.index.document;

import static java.util.Objects.requireNonNull;

import dev.lastro.client.model.WriteError;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.protocol.Change;
import dev.lastro.protocol.Content;
import dev.lastro.protocol.DocumentKey;
import dev.lastro.protocol.Envelope;
import dev.lastro.protocol.Write;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A write with its fingerprint, which is worth computing only once.
 *
 * @param fingerprint null for a delete
 */
public record FingerprintedWrite(Write write, @Nullable String fingerprint) {

    public static final WriteError OVERDUE = new WriteError("overdue", "Its deliver_by passed before its turn came");

    public static FingerprintedWrite of(Write write) {
        Content content = write.content();
        return new FingerprintedWrite(write, content == null ? null : content.fingerprint());
    }

    public DocumentKey key() {
        return write.key();
    }

    public Envelope envelope() {
        return Envelope.of(write);
    }

    public KnownWrite known() {
        Content content = write.content();
        return content == null
                ? KnownWrite.delete(write.version(), write.sentAt())
                : KnownWrite.upsert(write.version(), write.sentAt(), requireNonNull(fingerprint), content.groups());
    }

    public boolean isDelete() {
        return fingerprint == null;
    }

    /** Whether it may hide the document from someone who can find it now. */
    public boolean mayRestrict() {
        return known().groups() != null;
    }

    public boolean isOverdue(Instant now) {
        return write.change() instanceof Change.Upsert upsert
                && upsert.deliverBy() != null
                && upsert.deliverBy().isBefore(now);
    }

    public Verdict judge(@Nullable StoredState stored, CollectionView collection) {
        if (stored == null) {
            return Verdict.APPLY;
        }
        Verdict verdict = stored.judge(known(), write.writerGroups(), collection);
        boolean extractsAgain = verdict == Verdict.UNCHANGED
                && stored.extraction().isOutdated()
                && requireNonNull(write.content()).isFile();
        return extractsAgain ? Verdict.APPLY : verdict;
    }

    /** Leaves out the content, which the fingerprint stands for: these are keys of maps, and a text may be megabytes. */
    @Override
    public int hashCode() {
        return Objects.hash(write.key(), write.version(), fingerprint);
    }
}
