package dev.lastro.cli;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.cli.ingest.Columns;
import dev.lastro.cli.ingest.IngestSettings;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How {@code ingest} reads files of records. */
final class RecordOptions {

    @Option(names = "--records", description = "Read CSV as a document on each row. Naming a column implies it.")
    boolean tables;

    @Option(names = "--id-column", paramLabel = "NAME", description = "The column or field with the id (id, or _id).")
    @Nullable
    String id;

    @Option(
            names = "--text-column",
            paramLabel = "NAME",
            description = "The one with the text (text). Repeat it to join several.")
    @Nullable
    List<String> texts;

    @Option(names = "--title-column", paramLabel = "NAME", description = "The one with the title (title).")
    @Nullable
    String title;

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "The encoding of records and text files, if it is not detected.")
    @Nullable
    Charset encoding;

    IngestSettings.Reading reading() {
        Columns columns =
                new Columns(id, requireNonNullElse(texts, List.of("text")), requireNonNullElse(title, "title"));
        return new IngestSettings.Reading(tables || id != null || texts != null || title != null, columns, encoding);
    }
}
