package dev.lastro.text.extraction.mail;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.text.decoding.TextDecoder;
import dev.lastro.text.extraction.document.ExtractedDocument;
import dev.lastro.text.extraction.document.LockedFileException;
import dev.lastro.text.extraction.document.Unread;
import dev.lastro.text.extraction.markup.HtmlReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.james.mime4j.codec.DecodeMonitor;
import org.apache.james.mime4j.codec.DecoderUtil;
import org.apache.james.mime4j.dom.Entity;
import org.apache.james.mime4j.dom.Message;
import org.apache.james.mime4j.dom.Multipart;
import org.apache.james.mime4j.dom.SingleBody;
import org.apache.james.mime4j.dom.field.ContentTypeField;
import org.apache.james.mime4j.message.DefaultMessageBuilder;
import org.apache.james.mime4j.stream.Field;
import org.apache.james.mime4j.stream.MimeConfig;

/** Reads a MIME message: its headers, its body and its attachments. */
public final class MailReader {

    public static final String PGP_ARMOUR = "-----BEGIN PGP MESSAGE-----";

    private static final Pattern ARMOURED =
            Pattern.compile("(?s)" + PGP_ARMOUR + ".*?(?:-----END PGP MESSAGE-----|\\z)");
    private static final Pattern NOTHING_TO_READ =
            Pattern.compile(".*signature|message/(?:delivery-status|disposition-notification)|application/pgp-keys");

    private final Attachments attachments;
    private final ExtractedDocument document;

    private MailReader(Attachments attachments, ExtractedDocument document) {
        this.attachments = attachments;
        this.document = document;
    }

    /** Returns its subject. */
    public static String read(InputStream mail, Attachments attachments, ExtractedDocument document)
            throws IOException {
        DefaultMessageBuilder builder = new DefaultMessageBuilder();
        builder.setMimeEntityConfig(MimeConfig.PERMISSIVE);
        try (mail) {
            Message message = builder.parseMessage(mail);
            new MailReader(attachments, document).readMessage(message);
            return header(message, "Subject");
        }
    }

    static void readPlain(String text, ExtractedDocument document) {
        String open = ARMOURED.matcher(text).replaceAll("");
        if (open.length() < text.length()) {
            if (open.isBlank()) {
                throw new LockedFileException();
            }
            document.warn(Unread.Kind.ATTACHMENT_UNREAD, "An encrypted part of the message was not read");
        }
        Pattern.compile("\\n\\h*+\\r?\\n").splitAsStream(open).forEach(document::paragraph);
    }

    private void readMessage(Message message) throws IOException {
        new MailHeaders(
                        header(message, "Subject"),
                        header(message, "From"),
                        header(message, "To"),
                        header(message, "Cc"),
                        header(message, "Date"))
                .addTo(document);
        readPart(message);
    }

    private void readPart(Entity part) throws IOException {
        String type = part.getMimeType();
        if (type.equals("multipart/encrypted")
                || type.equals("application/pgp-encrypted")
                || (type.endsWith("pkcs7-mime") && !header(part, "Content-Type").contains("signed-data"))) {
            throw new LockedFileException();
        }
        switch (part.getBody()) {
            case Multipart several when type.equals("multipart/alternative") -> readBest(several.getBodyParts());
            case Multipart several -> {
                for (Entity inner : several.getBodyParts()) {
                    readPart(inner);
                }
            }
            case Message forwarded -> readForwarded(forwarded);
            case SingleBody body -> readSingle(part, body);
            case null, default -> {}
        }
    }

    private void readForwarded(Message forwarded) throws IOException {
        try {
            readMessage(forwarded);
        } catch (LockedFileException e) {
            document.warn(Unread.Kind.ATTACHMENT_UNREAD, "An attached message is encrypted, and was not read");
        }
    }

    /** The richest form comes last, and is what a mail program shows. It may be only a picture. */
    private void readBest(List<Entity> forms) throws IOException {
        int before = document.blocks().size();
        for (Entity form : forms.reversed()) {
            if (document.blocks().size() == before && (form.isMultipart() || isBody(form))) {
                readPart(form);
            }
        }
    }

    private void readSingle(Entity part, SingleBody body) throws IOException {
        String type = part.getMimeType();
        String charset =
                part.getHeader().getField("Content-Type") instanceof ContentTypeField field ? field.getCharset() : null;
        boolean decorates = type.startsWith("image/")
                && !"attachment".equals(part.getDispositionType())
                && part.getHeader().getField("Content-ID") != null;
        if (isBody(part)) {
            String text = TextDecoder.read(body.getInputStream(), charset);
            if (type.equals("text/html")) {
                HtmlReader.readPart(text, document);
            } else {
                readPlain(text, document);
            }
        } else if (!decorates && !NOTHING_TO_READ.matcher(type).matches()) {
            attachments.read(
                    DecoderUtil.decodeEncodedWords(nameOf(part), DecodeMonitor.SILENT),
                    body.getInputStream(),
                    charset,
                    document);
        }
    }

    private static boolean isBody(Entity part) {
        return Set.of("text/plain", "text/html").contains(part.getMimeType())
                && !"attachment".equals(part.getDispositionType());
    }

    private static String nameOf(Entity part) {
        String named = part.getHeader().getField("Content-Type") instanceof ContentTypeField field
                ? field.getParameter("name")
                : null;
        return requireNonNullElse(part.getFilename(), requireNonNullElse(named, "unnamed"));
    }

    private static String header(Entity part, String name) {
        Field field = part.getHeader().getField(name);
        return field == null ? "" : DecoderUtil.decodeEncodedWords(field.getBody(), DecodeMonitor.SILENT);
    }
}
