package dev.lastro.cli.ingest;

import static java.util.Objects.requireNonNull;

import dev.lastro.cli.terminal.CliException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Keeps a run from doing two things by omission: publishing a restricted document, and replacing another folder's. */
final class Safeguards {

    /** Past this many documents, listing them all is cheaper than asking for each. */
    private static final int MAX_LOOKUPS = 20;

    private static final String OTHER_FOLDER =
            "a document from another folder has this id. If this is that folder and it has moved, give its old path as --folder-name, or take its documents over with --adopt. If not, give each folder its own --prefix";

    private final IngestSettings settings;
    private final IndexedDocuments indexed;
    private final Summary summary;
    private final Map<Path, String> marks;
    private final Map<String, Set<String>> idsByFolder;
    private final Map<String, List<Optional<List<String>>>> audiencesByFolder = new HashMap<>();
    private @Nullable Map<String, IndexedDocuments.Held> listed;
    private int lookups;

    /** Takes each folder's mark, and by those marks the ids of the files that are documents. */
    Safeguards(
            IngestSettings settings,
            Map<Path, String> marks,
            Map<String, Set<String>> idsByFolder,
            IndexedDocuments indexed,
            Summary summary) {
        this.marks = marks;
        this.idsByFolder = idsByFolder;
        this.settings = settings;
        this.indexed = indexed;
        this.summary = summary;
    }

    /** The documents under the run's prefix, as they stood when first asked for. */
    Map<String, IndexedDocuments.Held> listed() {
        if (listed == null) {
            listed = indexed.under(settings.prefix());
        }
        return listed;
    }

    /** A folder that has moved looks like another one, so not even its new files are sent: their groups would be lost. */
    void refuseOtherFolders() {
        idsByFolder.forEach((mark, ids) -> ids.stream()
                .filter(id -> isTaken(listed().get(id), mark))
                .findFirst()
                .ifPresent(id -> {
                    throw new CliException("Nothing was sent. For " + id + ", " + OTHER_FOLDER + ".");
                }));
    }

    /** Gives an upsert the groups that it must keep. Returns false, having reported it as failed, if it must not be sent. */
    boolean admit(RecordOrigin origin, ObjectNode document, @Nullable String mark) {
        boolean opensUp = !document.hasNonNull("groups") && !settings.publishes();
        if (!opensUp && (mark == null || settings.sync().adopts())) {
            return true;
        }
        IndexedDocuments.Held held = find(requireNonNull(origin.id()), mark).orElse(null);
        if (mark != null && isTaken(held, mark)) {
            summary.failed(origin, "other_folder", OTHER_FOLDER);
            return false;
        }
        return !opensUp || keepGroups(origin, document, held, mark);
    }

    /** A new document gets the groups that all of its folder's have. Records are free to differ, and files are not. */
    private boolean keepGroups(
            RecordOrigin origin, ObjectNode document, IndexedDocuments.@Nullable Held held, @Nullable String mark) {
        List<Optional<List<String>>> audiences =
                held != null ? List.of(Optional.ofNullable(held.groups())) : audiencesOf(mark);
        boolean unclear =
                held != null ? held.withheld() : audiences.size() > 1 && !FolderMark.isOfRecords(requireNonNull(mark));
        if (unclear) {
            summary.failed(
                    origin,
                    "groups_unclear",
                    (held != null
                                    ? "a write that restricts it is pending"
                                    : "the folder's documents differ in their groups")
                            + ", so say who may find it, with --groups or --public");
        } else if (audiences.size() == 1) {
            audiences.getFirst().ifPresent(groups -> {
                JsonTrees.putIfGiven(document, "groups", groups);
                summary.keptGroups();
            });
        }
        return !unclear;
    }

    private List<Optional<List<String>>> audiencesOf(@Nullable String mark) {
        return mark == null
                ? List.of()
                : audiencesByFolder.computeIfAbsent(
                        mark,
                        any -> documentsOf(mark).stream()
                                .map(held -> Optional.ofNullable(held.groups()))
                                .distinct()
                                .toList());
    }

    /** Those under this run's prefix or, if it is new, those that the folder has under any other. */
    private List<IndexedDocuments.Held> documentsOf(String mark) {
        Set<String> ids = idsByFolder.getOrDefault(mark, Set.of());
        List<IndexedDocuments.Held> own = listed().entrySet().stream()
                .filter(document -> isOf(document.getValue(), mark) || ids.contains(document.getKey()))
                .map(Map.Entry::getValue)
                .toList();
        return own.isEmpty() ? underAnyPrefix(mark) : own;
    }

    private List<IndexedDocuments.Held> underAnyPrefix(String mark) {
        Map<String, Boolean> verdicts = new HashMap<>();
        List<IndexedDocuments.Held> found = new ArrayList<>();
        BiConsumer<String, IndexedDocuments.Held> keepIfOwn = (id, held) -> {
            if (held.folder() != null
                    && verdicts.computeIfAbsent(held.folder(), other -> isSameFolder(mark, other, id))) {
                found.add(held);
            }
        };
        if (settings.prefix().isEmpty()) {
            listed().forEach(keepIfOwn);
        } else {
            indexed.forEachUnder("", keepIfOwn);
        }
        return found;
    }

    private boolean isSameFolder(String mark, String otherMark, String otherId) {
        return marks.entrySet().stream()
                .anyMatch(folder -> FolderMark.areOfOneFolder(folder.getValue(), mark)
                        && FolderMark.isOf(folder.getKey(), settings, otherMark, otherId));
    }

    private Optional<IndexedDocuments.Held> find(String id, @Nullable String mark) {
        return listed == null && mark == null && lookups++ < MAX_LOOKUPS
                ? indexed.find(id)
                : Optional.ofNullable(listed().get(id));
    }

    private boolean isTaken(IndexedDocuments.@Nullable Held held, String mark) {
        return !settings.sync().adopts()
                && held != null
                && !held.deleted()
                && held.folder() != null
                && !isOf(held, mark);
    }

    private static boolean isOf(IndexedDocuments.Held held, String mark) {
        return held.folder() != null && FolderMark.areOfOneFolder(held.folder(), mark);
    }
}
