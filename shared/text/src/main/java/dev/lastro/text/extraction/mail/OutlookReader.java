package dev.lastro.text.extraction.mail;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.lastro.text.decoding.TextDecoder;
import dev.lastro.text.extraction.document.ExtractedDocument;
import dev.lastro.text.extraction.document.LockedFileException;
import dev.lastro.text.extraction.document.Unread;
import dev.lastro.text.extraction.markup.HtmlReader;
import dev.lastro.text.extraction.office.RtfReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Set;
import org.apache.poi.hsmf.MAPIMessage;
import org.apache.poi.hsmf.datatypes.AttachmentChunks;
import org.apache.poi.hsmf.datatypes.ByteChunk;
import org.apache.poi.hsmf.datatypes.StringChunk;
import org.apache.poi.hsmf.exceptions.ChunkNotFoundException;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;

/** Reads a message that Outlook saved. */
public final class OutlookReader {

    private OutlookReader() {}

    public static void read(Path file, Attachments attachments, ExtractedDocument document) throws IOException {
        try (POIFSFileSystem parts = new POIFSFileSystem(file.toFile(), true)) {
            read(new MAPIMessage(parts), attachments, document);
        } catch (ChunkNotFoundException e) {
            throw new IOException(e);
        }
    }

    private static void read(MAPIMessage message, Attachments attachments, ExtractedDocument document)
            throws IOException, ChunkNotFoundException {
        message.setReturnNullOnMissingChunk(true);
        if (message.has7BitEncodingStrings()) {
            message.guess7BitEncoding();
        }
        StringChunk kind = message.getMainChunks().getMessageClass();
        if (kind != null && Set.of("IPM.Note.SMIME", "IPM.Note.Secure").contains(kind.getValue())) {
            throw new LockedFileException();
        }
        new MailHeaders(
                        Objects.toString(message.getSubject(), ""),
                        Objects.toString(message.getDisplayFrom(), ""),
                        Objects.toString(message.getDisplayTo(), ""),
                        Objects.toString(message.getDisplayCC(), ""),
                        message.getMessageDate() == null
                                ? ""
                                : message.getMessageDate().toInstant().toString())
                .addTo(document);
        readBody(message, document);
        for (AttachmentChunks attachment : message.getAttachmentFiles()) {
            StringChunk name = attachment.getAttachLongFileName() != null
                    ? attachment.getAttachLongFileName()
                    : attachment.getAttachFileName();
            boolean decorates = attachment.getAttachContentId() != null
                    && String.valueOf(attachment.getAttachMimeTag()).startsWith("image/");
            if (String.valueOf(attachment.getAttachMimeTag()).equals("application/pgp-encrypted")) {
                throw new LockedFileException();
            }
            if (attachment.isEmbeddedMessage()) {
                try {
                    read(attachment.getEmbeddedMessage(), attachments, document);
                } catch (LockedFileException e) {
                    document.warn(Unread.Kind.ATTACHMENT_UNREAD, "An attached message is encrypted, and was not read");
                }
            } else if (attachment.getAttachData() != null && !decorates) {
                attachments.read(
                        name == null ? "unnamed" : name.getValue(),
                        new ByteArrayInputStream(attachment.getAttachData().getValue()),
                        null,
                        document);
            }
        }
    }

    private static void readBody(MAPIMessage message, ExtractedDocument document)
            throws IOException, ChunkNotFoundException {
        ByteChunk html = message.getMainChunks().getHtmlBodyChunkBinary();
        String plain = Objects.toString(message.getTextBody(), "");
        if (plain.contains(MailReader.PGP_ARMOUR)) {
            MailReader.readPlain(plain, document);
        } else if (html != null) {
            HtmlReader.readPart(TextDecoder.read(new ByteArrayInputStream(html.getValue()), null), document);
        } else if (message.getHtmlBody() != null) {
            HtmlReader.readPart(message.getHtmlBody(), document);
        } else if (plain.isBlank() && message.getRtfBody() != null) {
            byte[] rtf = message.getRtfBody().getBytes(ISO_8859_1);
            RtfReader.read(() -> new ByteArrayInputStream(rtf), document);
        } else {
            MailReader.readPlain(plain, document);
        }
    }
}
