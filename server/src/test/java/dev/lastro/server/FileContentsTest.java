package dev.lastro.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Reply;
import dev.lastro.server.harness.Shared;
import dev.lastro.server.harness.Stack;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts;
import org.apache.pdfbox.rendering.PDFRenderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a file's reader would see is what is found, and what was left unread is reported. */
class FileContentsTest {
    private static final String MAIL = """
            Subject: Bells
            Content-Type: multipart/mixed; boundary=b

            --b

            The bells have arrived.
            --b
            Content-Type: application/zip; name="for lee@example.org .zip"
            Content-Transfer-Encoding: base64

            UEsFBgAAAAAAAAAAAAAAAAAAAAAAAA==
            --b--
            """;

    private final Stack stack = Shared.stack();
    private final String tenant = Stack.unique("tenant");
    private final Client client = stack.tenant(tenant).in(stack.newCollection(Map.of("model", "mock")));

    @TempDir
    Path folder;

    @Test
    void aWarningIsOnTheReceiptOnTheStateAndInIngest() throws IOException {
        Files.writeString(folder.resolve("a.eml"), MAIL);

        Reply first = upload("b.eml", MAIL.getBytes(UTF_8));
        Stack.Command ingest = stack.cli(client, "ingest", "--collection", client.collection(), folder.toString());

        ingest.expect(0);
        assertThat(first.text("/outcome")).isEqualTo("indexed");
        assertThat(List.of(first, upload("b.eml", MAIL.getBytes(UTF_8)), client.document("b.eml")))
                .allSatisfy(reply -> {
                    assertThat(reply.each("/warnings", "code")).containsExactly("attachment_unread");
                    assertThat(reply.text("/warnings/0/message")).contains("for [EMAIL] .zip");
                });
        assertThat(ingest.err()).contains("a.eml", "[attachment_unread]");
        assertThat(upload("b.eml", "Subject: Bells\n\nNo more.".getBytes(UTF_8))
                        .json()
                        .get("warnings"))
                .isEmpty();
        assertThat(client.document("b.eml").json().get("warnings")).isEmpty();
    }

    @Test
    void aLiveScanIsReadInTheBulkLane() throws IOException {
        Reply receipt = upload("scan.png", picture("The workshop opens on Saturdays"));

        assertThat(receipt.text("/outcome")).isEqualTo("indexed");
        assertThat(client.search(Map.of("query", "workshop")).text("/hits/0/text"))
                .contains("The workshop opens on Saturdays");
    }

    @Test
    void aFoldersPicturesAreReadAndOneWithNoTextIsNoFailure() throws IOException {
        Files.write(folder.resolve("notice.png"), picture("Helmets must be worn"));
        Files.write(folder.resolve("logo.png"), picture(""));
        String[] ingest = {"ingest", "--collection", client.collection(), folder.toString(), "--no-pictures"};

        assertThat(stack.cli(client, ingest).err()).contains("notice.png: a picture");
        assertThat(stack.cli(client, Arrays.copyOf(ingest, 4)).expect(0))
                .contains("1 indexed", "0 failed", "1 skipped");
        assertThat(client.find("helmets")).containsExactly("notice.png");
    }

    @Test
    void aLaterPassageOfALongTableHasItsHeaderAndThePlaceOfItsOwnRows() {
        String rows = IntStream.range(0, 600)
                .mapToObj(row -> "Depot" + row + ";" + row + ";\n")
                .collect(Collectors.joining());
        upload("stock.csv", ("Stock in March\nDepot;Bells;Pumps\n" + rows + "Zanzibar;;7\n").getBytes(UTF_8));

        Reply found = client.search(Map.of("query", "Zanzibar", "mode", "keyword"));

        String header = "Stock in March\n\n| Depot | Bells | Pumps |\n| --- | --- | --- |\n";
        String stored = stack.sql(
                        "select text from document_texts join documents on key = document_key where tenant = ?")
                .param(tenant)
                .query(String.class)
                .single();
        String ownRows = stored.substring((int) found.number("/hits/0/start"), (int) found.number("/hits/0/end"));
        assertThat(ownRows)
                .startsWith("| Depot")
                .endsWith("| Zanzibar |  | 7 |")
                .doesNotContain("Bells");
        assertThat(found.text("/hits/0/text")).isEqualTo(header + ownRows);
    }

    @Test
    void aFileOfAnEarlierExtractorIsExtractedAgainOnceAndNothingUnchangedIsEmbedded() throws IOException {
        Files.writeString(
                folder.resolve("large.html"), "<html><h1>Care</h1><p>Oil it.<!--" + " ".repeat(1 << 20) + "-->");
        Files.writeString(folder.resolve("small.md"), "# Bells\n\nRing them.");
        String[] ingest = {"ingest", "--collection", client.collection(), folder.toString()};
        stack.cli(client, ingest).expect(0);
        client.index("text", Map.of("text", "No file"));
        stack.sql("update documents set extractor = 0 where tenant = ?")
                .param(tenant)
                .update();

        assertThat(stack.cli(client, ingest).out()).contains("2 indexed", "0 embedded");
        assertThat(stack.cli(client, ingest).out()).contains("2 unchanged");
        assertThat(client.index("text", Map.of("text", "No file")).text("/outcome"))
                .isEqualTo("unchanged");
    }

    @Test
    void commentsAreIndexedOnlyByTheCollectionsSetting() {
        byte[] commented = """
                <?xml version="1.0"?><office:document xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
                    xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0" office:mimetype="application/vnd.oasis.opendocument.text">
                <office:body><office:text><text:p>Prices hold.<office:annotation><text:p>Haggle</text:p></office:annotation></text:p>
                </office:text></office:body></office:document>""".getBytes(UTF_8);
        upload("a.fodt", commented);
        assertThat(client.find("prices")).containsExactly("a.fodt");
        assertThat(client.find("haggle")).isEmpty();

        stack.cli(client, "collections", "put", client.collection(), "--notes").expect(0);
        upload("a.fodt", commented);

        assertThat(client.find("haggle")).containsExactly("a.fodt");
    }

    @Test
    void aTextFileIsReadInTheEncodingThatIsNamed() throws IOException {
        Files.writeString(folder.resolve("a.txt"), "Maçã", Charset.forName("IBM850"));

        stack.cli(client, "ingest", "--collection", client.collection(), folder.toString(), "--encoding", "IBM850")
                .expect(0);

        assertThat(client.everything().text("/hits/0/text")).isEqualTo("Maçã");
    }

    private Reply upload(String id, byte[] file) {
        return client.send("PUT", "files/" + id + "?wait=60s", file).expect(200);
    }

    /** Drawn by PDFBox with its own font, since a machine may have none. */
    private static byte[] picture(String words) throws IOException {
        try (PDDocument pdf = new PDDocument()) {
            pdf.addPage(new PDPage(PDRectangle.A6));
            try (PDPageContentStream page = new PDPageContentStream(pdf, pdf.getPage(0))) {
                page.beginText();
                page.setFont(new PDType1Font(Standard14Fonts.FontName.HELVETICA), 14);
                page.newLineAtOffset(20, 300);
                page.showText(words);
                page.endText();
            }
            ByteArrayOutputStream png = new ByteArrayOutputStream();
            ImageIO.write(new PDFRenderer(pdf).renderImageWithDPI(0, 200), "png", png);
            return png.toByteArray();
        }
    }
}
