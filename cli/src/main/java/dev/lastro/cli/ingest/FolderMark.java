package dev.lastro.cli.ingest;

import dev.lastro.cli.terminal.CliException;
import dev.lastro.protocol.Sha256;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What a folder's documents carry in their metadata, so that pruning can tell them from all others. It is kept in the
 * index and not on the sender's disk, which the next run may not have.
 */
final class FolderMark {

    static final String FIELD = "_folder";

    private static final int LENGTH = 16;

    private FolderMark() {}

    /** A hash, since readers see metadata and a path may name a person. Letters only, so nothing ever redacts it. */
    static String of(Path folder, IngestSettings settings) {
        return of(nameOf(folder, settings), settings.prefix());
    }

    /** Whether a document with this mark and id came from the folder, under whatever prefix. */
    static boolean isOf(Path folder, IngestSettings settings, String mark, String id) {
        String name = nameOf(folder, settings);
        return IntStream.range(0, id.length()).anyMatch(end -> areOfOneFolder(mark, of(name, id.substring(0, end))));
    }

    private static String of(String folderName, String prefix) {
        return Sha256.ofParts(folderName, prefix)
                .chars()
                .limit(LENGTH)
                .mapToObj(digit -> Character.toString('a' + Character.digit(digit, 16)))
                .collect(Collectors.joining());
    }

    /** The mark of the records in the folder's files, as against the files that are documents themselves. */
    static String ofRecords(String mark) {
        return mark + "r";
    }

    static boolean isOfRecords(String mark) {
        return mark.length() > LENGTH;
    }

    static boolean areOfOneFolder(String mark, String other) {
        return mark.regionMatches(0, other, 0, LENGTH);
    }

    private static String nameOf(Path folder, IngestSettings settings) {
        String name = settings.sync().folderName();
        return name != null ? name : realPath(folder);
    }

    private static String realPath(Path folder) {
        try {
            return folder.toRealPath().toString();
        } catch (IOException e) {
            throw new CliException("Cannot read the folder " + folder + ".");
        }
    }
}
