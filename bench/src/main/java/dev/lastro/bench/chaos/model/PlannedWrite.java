package dev.lastro.bench.chaos.model;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One version of a document.
 *
 * @param version its place in the document's history
 * @param draft numbers the content, and travels in the metadata; versions with one draft have the same content
 * @param marks one for each passage, which it begins; none for a delete
 * @param groups who may find it; null for the whole tenant
 * @param stated the version that is sent; null for none
 */
public record PlannedWrite(
        Key key,
        long version,
        int draft,
        List<String> marks,
        @Nullable List<String> groups,
        Versioning versioning,
        @Nullable Long stated) {

    private static final int ONE_FILE_IN = 8;

    /** How a document's sender orders its writes. */
    public enum Versioning {
        /** By one rising number, so they may be sent in any order and again. */
        NUMBERED,
        /** By the clock. A delete may have a number all the same. */
        CLOCK,
        /** By a number that starts at 0 again after each delete, which has none. */
        RESTARTING
    }

    /** A numbered upsert that is open to its whole tenant. */
    public PlannedWrite(Key key, long version, int draft, List<String> marks) {
        this(key, version, draft, marks, null, Versioning.NUMBERED, version);
    }

    public static PlannedWrite delete(Key key, long version) {
        return new PlannedWrite(key, version, 0, List.of());
    }

    public boolean deletes() {
        return marks.isEmpty();
    }

    public boolean sentAsFile() {
        return (key.id().hashCode() + draft) % ONE_FILE_IN == 0;
    }

    public boolean denies(List<String> reader) {
        return deletes() || (groups != null && Collections.disjoint(groups, reader));
    }

    /** Where the stated version does not tell its place, the metadata does. */
    public Map<String, Object> metadata() {
        return versioning == Versioning.NUMBERED
                ? Map.of("document", key.id(), "draft", draft)
                : Map.of("document", key.id(), "draft", draft, "place", version);
    }
}
