package dev.lastro.cli.ingest;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Lists what the paths given hold, in a stable order. */
final class Inputs {

    static final Path STANDARD_INPUT = Path.of("-");

    /** Office's owner files, and the backups and autosaves of Emacs and Vim. Their other files are hidden. */
    private static final Pattern EDITOR_FILE = Pattern.compile("~\\$.*|#.*#|.*~|.*\\.sw[po]");

    private final boolean tablesAreRecords;
    private final boolean skipsPictures;
    private final List<Input> found = new ArrayList<>();

    private Inputs(boolean tablesAreRecords, boolean skipsPictures) {
        this.skipsPictures = skipsPictures;
        this.tablesAreRecords = tablesAreRecords;
    }

    static List<Input> in(List<Path> paths, boolean tablesAreRecords, boolean skipsPictures) {
        Inputs inputs = new Inputs(tablesAreRecords, skipsPictures);
        paths.forEach(inputs::addGiven);
        return inputs.found;
    }

    /** The size of all that will be read, or zero if a pipe makes that unknown. */
    static long size(List<Input> inputs) {
        return inputs.stream().anyMatch(Input.Pipe.class::isInstance)
                ? 0
                : inputs.stream()
                        .mapToLong(input -> input instanceof Input.File file ? file.size() : 0)
                        .sum();
    }

    private void addGiven(Path path) {
        try {
            if (path.equals(STANDARD_INPUT)) {
                found.add(new Input.Pipe(path));
                return;
            }
            BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
            if (file.isDirectory()) {
                addFolder(path, path, "");
            } else {
                found.add(file.isRegularFile() ? givenFile(path, file) : new Input.Pipe(path));
            }
        } catch (IOException e) {
            found.add(Input.Unreadable.of(path, e));
        }
    }

    /** A file that was asked for by name is never skipped, and under {@code --records} is never one document. */
    private Input givenFile(Path path, BasicFileAttributes file) {
        String name = String.valueOf(path.getFileName());
        Format format = Format.of(name, tablesAreRecords)
                .filter(named -> named != Format.DOCUMENT)
                .orElse(tablesAreRecords ? Format.CSV : Format.DOCUMENT);
        return new Input.File(path, name, null, format, file.size(), file.lastModifiedTime());
    }

    private void addFolder(Path given, Path folder, String above) throws IOException {
        List<Path> children;
        try (Stream<Path> listing = Files.list(folder)) {
            children = listing.sorted().toList();
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
        for (Path child : children) {
            try {
                addChild(given, child, above);
            } catch (IOException e) {
                found.add(Input.Unreadable.of(child, e));
            }
        }
    }

    private void addChild(Path given, Path path, String above) throws IOException {
        String name = String.valueOf(path.getFileName());
        if (name.startsWith(".")) {
            found.add(new Input.Skipped(path, "hidden"));
            return;
        }
        BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        if (file.isDirectory()) {
            addFolder(given, path, above + name + "/");
        } else if (EDITOR_FILE.matcher(name).matches()) {
            found.add(new Input.Skipped(path, "an editor's lock or backup file"));
        } else if (skipsPictures && Format.isPicture(name)) {
            found.add(new Input.Skipped(path, "a picture"));
        } else if (!file.isRegularFile()) {
            // A link could loop, or publish a file from outside the folder.
            found.add(new Input.Skipped(path, file.isSymbolicLink() ? "a symbolic link" : "not a regular file"));
        } else {
            found.add(Format.of(name, tablesAreRecords)
                    .<Input>map(format ->
                            new Input.File(path, above + name, given, format, file.size(), file.lastModifiedTime()))
                    .orElseGet(() -> new Input.Skipped(path, "not a document, going by its extension")));
        }
    }
}
