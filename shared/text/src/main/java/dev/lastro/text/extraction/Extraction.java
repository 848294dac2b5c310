package dev.lastro.text.extraction;

import dev.lastro.text.extraction.document.Unread;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What became of a file. */
public sealed interface Extraction {

    /**
     * The file's text.
     *
     * @param text Markdown, with a form feed between pages
     * @param title the one that the file gives itself, or its name
     * @param warnings what was left unread
     */
    record Text(String text, @Nullable String title, List<Unread> warnings) implements Extraction {}

    /** The file has scanned pages, which are read only in bulk. */
    record NeedsOcr() implements Extraction {}

    /** The file yields no text, and never will. The reason does not quote it. */
    record Refused(Cause cause, String reason) implements Extraction {}

    /** The parser died on the way, or got no processor. That may be the file's doing, or the machine's. */
    record Crashed(String reason) implements Extraction {}

    /** No parser could be started, which says nothing about the file. */
    record Unavailable(String reason) implements Extraction {}

    enum Cause {
        ENCRYPTED,
        NO_TEXT,
        EMPTY,
        UNSUPPORTED,
        UNREADABLE,
        TOO_LARGE;

        public String code() {
            return name().toLowerCase(Locale.ROOT);
        }

        Refused because(String reason) {
            return new Refused(this, reason);
        }
    }
}
