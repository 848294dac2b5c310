package dev.lastro.text.extraction;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDFormContentStream;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.PDResources;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.encryption.AccessPermission;
import org.apache.pdfbox.pdmodel.encryption.StandardProtectionPolicy;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts;
import org.apache.pdfbox.pdmodel.graphics.form.PDFormXObject;
import org.apache.pdfbox.pdmodel.graphics.image.LosslessFactory;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;

/** Files made on the spot. */
final class Samples {

    private Samples() {}

    /** A password of null leaves it unencrypted; one that is empty only restricts what a reader may do. */
    static byte[] pdf(String password, String... pages) throws IOException {
        try (PDDocument pdf = new PDDocument()) {
            for (String text : pages) {
                try (PDPageContentStream page = newPage(pdf)) {
                    page.beginText();
                    page.setFont(new PDType1Font(Standard14Fonts.FontName.HELVETICA), 12);
                    page.newLineAtOffset(50, 700);
                    for (String line : text.lines().toList()) {
                        page.showText(line);
                        page.newLineAtOffset(0, -14);
                    }
                    page.endText();
                }
            }
            if (password != null) {
                pdf.protect(new StandardProtectionPolicy("owner", password, new AccessPermission()));
            }
            return bytes(pdf::save);
        }
    }

    static byte[] withScan(byte[] typed, BufferedImage scan) throws IOException {
        try (PDDocument pdf = Loader.loadPDF(typed)) {
            try (PDPageContentStream page = newPage(pdf)) {
                page.drawImage(
                        LosslessFactory.createFromImage(pdf, scan),
                        0,
                        0,
                        PDRectangle.LETTER.getWidth(),
                        PDRectangle.LETTER.getHeight());
            }
            return bytes(pdf::save);
        }
    }

    /** Twelve forms, each of which draws the next ten times: a few kilobytes that take days. */
    static byte[] endlessPdf() throws IOException {
        try (PDDocument pdf = new PDDocument()) {
            PDFormXObject inner = null;
            for (int level = 0; level < 12; level++) {
                PDFormXObject form = new PDFormXObject(pdf);
                form.setBBox(PDRectangle.A4);
                form.setResources(new PDResources());
                try (PDFormContentStream content = new PDFormContentStream(form)) {
                    for (int i = 0; inner != null && i < 10; i++) {
                        content.drawForm(inner);
                    }
                }
                inner = form;
            }
            try (PDPageContentStream page = newPage(pdf)) {
                page.drawForm(inner);
            }
            return bytes(pdf::save);
        }
    }

    /** With a heading style that has a Portuguese id, a list, a footnote and a comment for the body to refer to. */
    static byte[] word(String body) throws IOException {
        String part = "<w:part xmlns:w='http://schemas.openxmlformats.org/wordprocessingml/2006/main'>%s</w:part>";
        String related =
                "<Relationship Id='%1$s' Type='http://schemas.openxmlformats.org/officeDocument/2006/relationships/%1$s' Target='%1$s.xml'/>";
        String relationships =
                "<Relationships xmlns='http://schemas.openxmlformats.org/package/2006/relationships'>%s</Relationships>";
        return zip(
                "[Content_Types].xml", """
        <Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Default Extension="xml" ContentType="application/xml"/>
        <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
        <Override PartName="/officeDocument.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>""",
                "_rels/.rels", relationships.formatted(related.formatted("officeDocument")),
                "_rels/officeDocument.xml.rels",
                        relationships.formatted(Stream.of("styles", "numbering", "footnotes", "comments")
                                .map(related::formatted)
                                .collect(Collectors.joining())),
                "officeDocument.xml", part.formatted("<w:body>" + body + "</w:body>"),
                "styles.xml", part.formatted("<w:style w:styleId='Ttulo1'><w:name w:val='heading 1'/></w:style>"),
                "numbering.xml", part.formatted("""
        <w:abstractNum w:abstractNumId='0'><w:lvl w:ilvl='0'><w:start w:val='4'/><w:lvlText w:val='%1.'/></w:lvl>
        <w:lvl w:ilvl='1'><w:numFmt w:val='lowerLetter'/><w:lvlText w:val='%1.%2)'/></w:lvl></w:abstractNum>
        <w:num w:numId='1'><w:abstractNumId w:val='0'/></w:num>"""),
                "footnotes.xml",
                        part.formatted("<w:footnote w:id='7'><w:p><w:r><w:t>With tax</w:t></w:r></w:p></w:footnote>"),
                "comments.xml",
                        part.formatted("<w:comment w:id='1'><w:p><w:r><w:t>Too dear</w:t></w:r></w:p></w:comment>"));
    }

    static Sheet sheet(Workbook workbook, String name, List<?>... rows) {
        Sheet sheet = workbook.createSheet(name);
        for (List<?> values : rows) {
            Row row = sheet.createRow(sheet.getPhysicalNumberOfRows());
            for (Object value : values) {
                Cell cell = row.createCell(row.getPhysicalNumberOfCells());
                switch (value) {
                    case Number number -> cell.setCellValue(number.doubleValue());
                    case LocalDate date -> cell.setCellValue(date);
                    default -> cell.setCellValue(value.toString());
                }
            }
        }
        return sheet;
    }

    /** The kind is text, spreadsheet or presentation. */
    static byte[] openDocument(String kind, String styles, String body) throws IOException {
        return zip("mimetype", "application/vnd.oasis.opendocument." + kind, "content.xml", """
        <o:document-content xmlns:o="urn:oasis:names:tc:opendocument:xmlns:office:1.0" xmlns:t="urn:oasis:names:tc:opendocument:xmlns:text:1.0">
        <o:automatic-styles>%s</o:automatic-styles><o:body><o:%s>%s</o:%2$s></o:body></o:document-content>
        """.formatted(
                        styles, kind, body));
    }

    static byte[] zip(String... namesAndContents) throws IOException {
        return bytes(out -> {
            try (ZipOutputStream zip = new ZipOutputStream(out)) {
                for (int i = 0; i < namesAndContents.length; i += 2) {
                    zip.putNextEntry(new ZipEntry(namesAndContents[i]));
                    zip.write(namesAndContents[i + 1].getBytes(UTF_8));
                }
            }
        });
    }

    private static PDPageContentStream newPage(PDDocument pdf) throws IOException {
        PDPage page = new PDPage();
        pdf.addPage(page);
        return new PDPageContentStream(pdf, page);
    }

    static byte[] bytes(Extractor.Bytes file) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        file.writeTo(out);
        return out.toByteArray();
    }
}
