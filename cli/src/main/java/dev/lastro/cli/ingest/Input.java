package dev.lastro.cli.ingest;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.jspecify.annotations.Nullable;

/** One thing found among the paths given. It is equal to itself at a later time for as long as it does not change. */
sealed interface Input {

    Path path();

    /**
     * A regular file.
     *
     * @param name its path below the folder that was given, with slashes, or its file name if it was given itself
     * @param folder the one that was given; null if the file was given itself
     */
    record File(Path path, String name, @Nullable Path folder, Format format, long size, FileTime modified)
            implements Input {}

    /** A stream of records: a named pipe, or standard input. */
    record Pipe(Path path) implements Input {}

    record Skipped(Path path, String reason) implements Input {}

    record Unreadable(Path path, String reason) implements Input {

        static Unreadable of(Path path, IOException cause) {
            String reason = switch (cause) {
                case AccessDeniedException denied -> "permission denied";
                case NoSuchFileException gone -> "it no longer exists";
                default -> cause.toString();
            };
            return new Unreadable(path, reason);
        }
    }
}
