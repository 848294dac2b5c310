package dev.lastro.text.extraction.mail;

import dev.lastro.text.extraction.document.ExtractedDocument;

/** The headers that a reader of a mail sees. Any may be empty. */
record MailHeaders(String subject, String from, String to, String cc, String date) {

    void addTo(ExtractedDocument document) {
        document.title().shown(subject);
        document.title().ignoreHeadings();
        document.paragraph(
                line("Subject", subject) + line("From", from) + line("To", to) + line("Cc", cc) + line("Date", date));
    }

    private static String line(String name, String value) {
        return value.isBlank() ? "" : name + ": " + value + "\n";
    }
}
