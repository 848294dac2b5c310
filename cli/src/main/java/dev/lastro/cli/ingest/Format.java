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

    private static final Set<String> DOCUMENTS =
            Set.of(("pdf doc docx docm dotx ppt pptx pptm pps ppsx xls xlsx xlsm odt ods odp fodt fods fodp rtf"
                            + " epub eml mbox msg")
                    .split(" "));

    private static final Set<String> PICTURES = Set.of("png jpg jpeg gif bmp tif tiff".split(" "));
    private static final Set<String> TEXTS =
            Set.of("htm html xhtml md markdown mdx txt text rst adoc csv tsv".split(" "));

    static boolean isPicture(String fileName) {
        return PICTURES.contains(extensionOf(fileName));
    }

    /** Whether its name says that it has an encoding. */
    static boolean isText(String fileName) {
        return TEXTS.contains(extensionOf(fileName));
    }

    /** Empty for an extension that no document has, such as a program's. */
    static Optional<Format> of(String fileName, boolean tablesAreRecords) {
        String extension = extensionOf(fileName);
        return switch (extension) {
            case "jsonl", "ndjson" -> Optional.of(JSON_LINES);
            case "json" -> Optional.of(JSON);
            case "csv", "tsv" -> Optional.of(tablesAreRecords ? CSV : DOCUMENT);
            default ->
                !fileName.contains(".") || DOCUMENTS.contains(extension) || isText(fileName) || isPicture(fileName)
                        ? Optional.of(DOCUMENT)
                        : Optional.empty();
        };
    }

    private static String extensionOf(String fileName) {
        return fileName.substring(fileName.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    }
}
