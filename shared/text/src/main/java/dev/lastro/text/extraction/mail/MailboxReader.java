package dev.lastro.text.extraction.mail;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.lastro.text.extraction.document.ExtractedDocument;
import dev.lastro.text.extraction.document.LockedFileException;
import dev.lastro.text.extraction.document.Unread;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Reads an mbox: each message as a page under its subject. A mailbox of one message is that mail. */
public final class MailboxReader {

    /** The line that opens a message has a sender and a time, which a sentence that starts with "From" has not. */
    private static final Pattern SEPARATOR = Pattern.compile("From (?:\\S+ .*\\d:\\d\\d.*|-? *)");

    private static final Pattern QUOTED_FROM = Pattern.compile("^>(?=>*+From )");

    private final Attachments attachments;
    private final ExtractedDocument document;

    private MailboxReader(Attachments attachments, ExtractedDocument document) {
        this.attachments = attachments;
        this.document = document;
    }

    public static void read(Path file, Attachments attachments, ExtractedDocument document) throws IOException {
        MailboxReader reader = new MailboxReader(attachments, document);
        ByteArrayOutputStream message = new ByteArrayOutputStream();
        int number = 0;
        // Latin-1 keeps each byte, for the parts to be decoded as they declare.
        try (BufferedReader lines = Files.newBufferedReader(file, ISO_8859_1)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (!SEPARATOR.matcher(line).matches()) {
                    message.writeBytes((QUOTED_FROM.matcher(line).replaceFirst("") + "\r\n").getBytes(ISO_8859_1));
                } else if (message.size() > 0) {
                    reader.readPage(++number, message);
                }
            }
        }
        if (number == 0) {
            MailReader.read(new ByteArrayInputStream(message.toByteArray()), attachments, document);
        } else {
            reader.readPage(number + 1, message);
        }
    }

    private void readPage(int number, ByteArrayOutputStream message) throws IOException {
        document.title().ignoreHeadings();
        document.startPage();
        ExtractedDocument mail = document.newPart();
        try {
            document.heading(1, MailReader.read(new ByteArrayInputStream(message.toByteArray()), attachments, mail));
            document.addPart(mail, 1);
            mail.warnings()
                    .forEach(unread -> document.warn(unread.kind(), "Message " + number + ": " + unread.message()));
        } catch (LockedFileException e) {
            document.warn(Unread.Kind.ATTACHMENT_UNREAD, "Message " + number + " is encrypted, and was not read");
        }
        message.reset();
    }
}
