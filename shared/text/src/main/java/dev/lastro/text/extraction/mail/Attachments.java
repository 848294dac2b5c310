package dev.lastro.text.extraction.mail;

import dev.lastro.text.extraction.document.ExtractedDocument;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Reads a mail's attachment as a file of its own. One that cannot be read leaves a warning. */
@FunctionalInterface
public interface Attachments {

    /** The charset is the one that the mail declares for it, if any. */
    void read(String name, InputStream bytes, @Nullable String charset, ExtractedDocument mail) throws IOException;
}
