package dev.lastro.text.extraction.office;

import dev.lastro.text.extraction.document.ExtractedDocument;
import dev.lastro.text.extraction.document.Unread;

/** Charts and files inside an office file, which are not read. */
final class EmbeddedObjects {

    private EmbeddedObjects() {}

    static void warn(ExtractedDocument document) {
        document.warn(Unread.Kind.EMBEDDED_UNREAD, "A chart or an embedded file was not read");
    }
}
