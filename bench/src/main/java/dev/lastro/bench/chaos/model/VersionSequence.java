package dev.lastro.bench.chaos.model;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The versions of one document, in order: edits, resends, new groups, returns to earlier content, deletes and new starts. */
public final class VersionSequence {

    private static final int MAX_SECTIONS = 4;

    private enum Step {
        EDIT,
        RESEND,
        REGROUP,
        REVERT,
        DELETE
    }

    /** Each step as often as it should come. */
    private static final List<Step> STEPS = List.of(
            Step.EDIT,
            Step.EDIT,
            Step.EDIT,
            Step.EDIT,
            Step.RESEND,
            Step.REGROUP,
            Step.REGROUP,
            Step.REVERT,
            Step.DELETE,
            Step.DELETE);

    private final Key key;
    private final PlannedWrite.Versioning versioning;
    private final RandomGenerator random;
    private final List<PlannedWrite> drafts = new ArrayList<>();
    private PlannedWrite last;

    public VersionSequence(Key key, PlannedWrite.Versioning versioning, RandomGenerator random) {
        this.key = key;
        this.versioning = versioning;
        this.random = random;
        this.last = PlannedWrite.delete(key, 0);
    }

    public PlannedWrite next() {
        Step step = last.deletes() ? Step.EDIT : STEPS.get(random.nextInt(STEPS.size()));
        last = switch (step) {
            case EDIT -> newDraft(edited(), last.deletes() ? audience() : last.groups());
            case RESEND -> again(last);
            case REGROUP -> newDraft(last.marks(), audience());
            case REVERT -> again(drafts.get(random.nextInt(drafts.size())));
            case DELETE -> write(0, List.of(), null);
        };
        return last;
    }

    /** Rewrites one section, may add or drop others, and leaves the rest for their vectors to be reused. */
    private List<String> edited() {
        int sections = random.nextInt(1, MAX_SECTIONS + 1);
        int rewritten = random.nextInt(sections);
        List<String> marks = new ArrayList<>();
        for (int section = 0; section < sections; section++) {
            boolean kept = section != rewritten && section < last.marks().size();
            marks.add(kept ? last.marks().get(section) : GeneratedText.mark(key, section, drafts.size() + 1));
        }
        return List.copyOf(marks);
    }

    private @Nullable List<String> audience() {
        List<String> groups = Workload.READERS.get(random.nextInt(Workload.READERS.size()));
        return groups.isEmpty() ? null : groups;
    }

    private PlannedWrite newDraft(List<String> marks, @Nullable List<String> groups) {
        drafts.add(write(drafts.size() + 1, marks, groups));
        return drafts.getLast();
    }

    private PlannedWrite again(PlannedWrite earlier) {
        return write(earlier.draft(), earlier.marks(), earlier.groups());
    }

    private PlannedWrite write(int draft, List<String> marks, @Nullable List<String> groups) {
        long version = last.version() + 1;
        return new PlannedWrite(key, version, draft, marks, groups, versioning, stated(version, marks.isEmpty()));
    }

    private @Nullable Long stated(long version, boolean deletes) {
        return switch (versioning) {
            case NUMBERED -> Long.valueOf(version);
            case CLOCK -> deletes && random.nextBoolean() ? Long.valueOf(version) : null;
            case RESTARTING -> deletes ? null : Long.valueOf(last.deletes() ? 0 : requireNonNull(last.stated()) + 1);
        };
    }
}
