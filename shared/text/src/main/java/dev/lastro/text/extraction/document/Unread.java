package dev.lastro.text.extraction.document;

import java.util.Locale;

/** Something in a file that was left out of its text. The message says what, and quotes no more than a file's name. */
public record Unread(Kind kind, String message) {

    public enum Kind {
        ATTACHMENT_UNREAD,
        EMBEDDED_UNREAD,
        PICTURE_UNREAD,
        HIDDEN_SKIPPED,
        UNDECODABLE,
        OCR_UNAVAILABLE,
        OCR_INCOMPLETE,
        OCR_UNCERTAIN;

        public String code() {
            return name().toLowerCase(Locale.ROOT);
        }

        /** Whether the same file may be read in full another time. */
        public boolean mayPass() {
            return this == OCR_UNAVAILABLE || this == OCR_INCOMPLETE;
        }
    }
}
