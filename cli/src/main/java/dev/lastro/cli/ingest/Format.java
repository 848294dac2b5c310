package dev.lastro.cli.ingest;

import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** How a file becomes documents. What a document's format really is, the worker decides by its content. */
enum Format {
    DOCUMENT,
    JSON_LINES,
    JSON,
    CSV;

    private static final Set<String> DOCUMENTS = Set.of(
            ("pdf doc docx docm dotx ppt pptx pptm pps ppsx xls xlsx xlsm odt ods odp fodt fods fodp rtf htm html xhtml"
                            + " eml msg md markdown mdx txt text rst adoc")
                    .split(" "));

    /** Empty for an extension that no document has, such as a picture's or a program's. */
    static Optional<Format> of(String fileName, boolean tablesAreRecords) {
        int dot = fileName.lastIndexOf('.');
        String extension = fileName.substring(dot + 1).toLowerCase(Locale.ROOT);
        return switch (extension) {
            case "jsonl", "ndjson" -> Optional.of(JSON_LINES);
            case "json" -> Optional.of(JSON);
            case "csv", "tsv" -> Optional.of(tablesAreRecords ? CSV : DOCUMENT);
            default -> dot < 0 || DOCUMENTS.contains(extension) ? Optional.of(DOCUMENT) : Optional.empty();
        };
    }
}
