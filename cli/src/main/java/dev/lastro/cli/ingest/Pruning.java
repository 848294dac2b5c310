package dev.lastro.cli.ingest;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Deletes the documents that came from a folder and are there no more.
 *
 * @param held as the index stood before this run, so that new files cannot make a great loss look small
 */
record Pruning(Map<String, IndexedDocuments.Held> held, Inventory found, boolean confirmed, Summary summary) {

    void prune(Path folder, String mark, Destination destination) {
        List<String> owned = held.entrySet().stream()
                .filter(document -> !document.getValue().deleted())
                .filter(document -> mark.equals(document.getValue().folder()) || isRecord(document.getKey(), mark))
                .map(Map.Entry::getKey)
                .toList();
        Set<String> present = found.ids();
        List<String> gone = owned.stream().filter(id -> !present.contains(id)).toList();
        boolean recordsGone = gone.stream().anyMatch(id -> isRecord(id, mark));
        Optional<String> objection =
                gone.isEmpty() ? Optional.empty() : objection(gone.size(), owned.size(), recordsGone);
        if (objection.isPresent()) {
            summary.failed(new RecordOrigin(folder.toString(), null, 0), "prune_refused", objection.get());
            return;
        }
        for (String id : gone) {
            destination.add(new Destination.Line(
                    new RecordOrigin(id, id, 0),
                    JsonTrees.bytes(JsonTrees.object().put("id", id).put("delete", true))));
        }
    }

    private boolean isRecord(String id, String mark) {
        return FolderMark.ofRecords(mark).equals(requireNonNull(held.get(id)).folder());
    }

    private Optional<String> objection(int gone, int owned, boolean recordsGone) {
        Optional<Path> unread = found.anyNotWhole();
        if (unread.isPresent()) {
            return Optional.of("nothing was pruned, because what seems gone may be in " + unread.get()
                    + ", which could not all be read");
        }
        Optional<Path> passedOver = found.anyPassedOver();
        if (recordsGone && passedOver.isPresent() && !confirmed) {
            return Optional.of("nothing was pruned, because records that seem gone may belong to " + passedOver.get()
                    + ", which was not read as records; add --records, or --yes if they should go");
        }
        return 2 * gone > owned && !confirmed
                ? Optional.of("nothing was pruned, because " + gone + " of its " + owned
                        + " documents would go; if that is right, add --yes")
                : Optional.empty();
    }
}
