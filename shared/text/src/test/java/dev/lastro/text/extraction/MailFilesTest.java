package dev.lastro.text.extraction;

import static dev.lastro.text.extraction.Parsing.cause;
import static dev.lastro.text.extraction.Parsing.read;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.text.extraction.Extraction.Cause;
import dev.lastro.text.extraction.Extraction.Text;
import dev.lastro.text.extraction.document.Unread;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import org.junit.jupiter.api.Test;

class MailFilesTest {
    private static final String SEPARATOR = "From shop@example.org Mon Jan  5 09:00:00 2026\n";
    private static final String ENCRYPTED =
            "From: shop@example.org\nSubject: Keys\n\n-----BEGIN PGP MESSAGE-----\nhQEMA\n-----END PGP MESSAGE-----\n";

    @Test
    void aMailGivesItsHeadersBodyAndAttachmentsAndNamesTheOneThatIsLocked() throws IOException {
        String attachment =
                "--b\nContent-Type: application/pdf\nContent-Disposition: attachment; filename=%s\nContent-Transfer-Encoding: base64\n\n%s\n";
        String mail = """
                From: Shop <shop@example.org>
                Subject: =?UTF-8?Q?Devolu=C3=A7=C3=A3o?=
                MIME-Version: 1.0
                Content-Type: multipart/mixed; boundary=b

                --b
                Content-Type: text/plain; charset=ISO-8859-1
                Content-Transfer-Encoding: quoted-printable

                Segue a instru=E7=E3o.
                """
                + attachment.formatted(
                        "label.pdf", Base64.getMimeEncoder().encodeToString(Samples.pdf(null, "Print this label")))
                + attachment.formatted("bill.pdf", Base64.getMimeEncoder().encodeToString(Samples.pdf("secret", "Pay")))
                + "--b--\n";

        Text read = read("a.eml", mail);

        assertThat(read.title()).isEqualTo("Devolução");
        assertThat(read.text())
                .containsSubsequence("From: Shop", "Segue a instrução.", "# label.pdf", "Print this label");
        assertThat(read.warnings())
                .singleElement()
                .extracting(Unread::message)
                .asString()
                .contains("bill.pdf", "password");
        assertThat(read("export", SEPARATOR + mail)).isEqualTo(read);
        assertThat(read("a.eml", mail.getBytes(StandardCharsets.UTF_16))).isEqualTo(read);
    }

    @Test
    void anEncryptedMailIsRefused() {
        assertThat(cause("a.eml", ENCRYPTED.getBytes(UTF_8))).isEqualTo(Cause.ENCRYPTED);
        assertThat(cause(
                        "a.eml",
                        "Subject: Keys\nContent-Type: multipart/encrypted; boundary=b\n\n--b--\n".getBytes(UTF_8)))
                .isEqualTo(Cause.ENCRYPTED);
    }

    @Test
    void eachMessageOfAMailboxIsAPage() {
        Text read = read(
                "Inbox.mbox",
                SEPARATOR + "Subject: Bells\n\n>From now on, brass.\nFrom May, steel.\n\n" + SEPARATOR + ENCRYPTED
                        + "\n" + SEPARATOR + "Subject: Pumps\n\nSold out.\n");

        assertThat(read.text())
                .isEqualTo(
                        "# Bells\n\nSubject: Bells\n\nFrom now on, brass.\nFrom May, steel.\f\f# Pumps\n\nSubject: Pumps\n\nSold out.");
        assertThat(read.title()).isEqualTo("Inbox");
        assertThat(read.warnings())
                .extracting(Unread::message)
                .containsExactly("Message 2 is encrypted, and was not read");
    }
}
