package dev.lastro.server.cli.ingest;

import static java.util.Objects.requireNonNull;

import dev.lastro.server.cli.client.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Keeps a run from doing two things by omission: publishing a restricted document, and replacing another folder's. */
final class Safeguards {

    /** Past this many documents, listing them all is cheaper than asking for each. */
    private static final int MAX_LOOKUPS = 20;

    private final IngestSettings settings;
    private final Holdings holdings;
    private final Summary summary;
    private final Map<String, List<Optional<List<String>>>> audiencesByFolder = new HashMap<>();
    private @Nullable Map<String, Holdings.Held> listed;
    private int lookups;

    Safeguards(IngestSettings settings, Holdings holdings, Summary summary) {
        this.settings = settings;
        this.holdings = holdings;
        this.summary = summary;
    }

    /** The documents under the run's prefix, as they stood when first asked for. */
    Map<String, Holdings.Held> listed() {
        if (listed == null) {
            listed = holdings.under(settings.prefix());
        }
        return listed;
    }

    /** Gives an upsert the groups that it must keep. Returns false, having reported it as failed, if it must not be sent. */
    boolean admit(Origin origin, ObjectNode document, @Nullable String mark) {
        boolean opensUp = !document.hasNonNull("groups") && !settings.publishes();
        if (!opensUp && (mark == null || settings.sync().adopts())) {
            return true;
        }
        Holdings.Held held = find(requireNonNull(origin.id()), mark).orElse(null);
        if (held != null
                && mark != null
                && isOfAnotherFolder(held, mark)
                && !settings.sync().adopts()) {
            summary.failed(
                    origin,
                    "other_folder",
                    "a document from another folder has this id. Give each folder its own --prefix."
                            + " If the folder has moved, give its old path as --folder-name, or take its documents over with --adopt");
            return false;
        }
        return !opensUp || keepGroups(origin, document, held, mark);
    }

    /** A new document gets the groups that all of its folder's have. Records are free to differ, and files are not. */
    private boolean keepGroups(
            Origin origin, ObjectNode document, Holdings.@Nullable Held held, @Nullable String mark) {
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
                Json.putIfGiven(document, "groups", groups);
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
                        any -> listed().values().stream()
                                .filter(held -> held.folder() != null && !isOfAnotherFolder(held, mark))
                                .map(held -> Optional.ofNullable(held.groups()))
                                .distinct()
                                .toList());
    }

    private Optional<Holdings.Held> find(String id, @Nullable String mark) {
        return listed == null && mark == null && lookups++ < MAX_LOOKUPS
                ? holdings.find(id)
                : Optional.ofNullable(listed().get(id));
    }

    private static boolean isOfAnotherFolder(Holdings.Held held, String mark) {
        return held.folder() != null && !FolderMark.areOfOneFolder(held.folder(), mark);
    }
}
