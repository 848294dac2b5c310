package dev.lastro.text.extraction.office;

import dev.lastro.text.extraction.document.ExtractedDocument;
import dev.lastro.text.extraction.document.InlineText;
import dev.lastro.text.extraction.document.SheetTables;
import dev.lastro.text.extraction.document.Unread;
import dev.lastro.text.extraction.markup.XmlElement;
import dev.lastro.text.extraction.markup.ZipPackage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.poi.ss.usermodel.BuiltinFormats;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.ss.util.CellReference;

/** Reads an Excel file of 2007 or later, one row at a time. A formula gives the value that was saved with it. */
public final class XlsxReader {

    private static final int MAX_COLUMNS = 16_384;

    private final ExtractedDocument document;
    private final CellValues values;
    private final List<String> sharedStrings = new ArrayList<>();
    private final Map<Integer, String> formats = new HashMap<>();
    private final int[] formatOfStyle;
    private final BitSet struckStyles = new BitSet();
    private int row;

    private XlsxReader(OfficePart workbook, XmlElement settings, ExtractedDocument document) throws IOException {
        this.document = document;
        this.values = new CellValues(isTrue(settings, "date1904"));
        XmlElement styles = workbook.related("styles").xml();
        styles.first("numFmts")
                .children()
                .forEach(format -> formats.put(format.number("numFmtId", 0), format.attribute("formatCode")));
        this.formatOfStyle = styles.first("cellXfs")
                .children()
                .mapToInt(style -> style.number("numFmtId", 0))
                .toArray();
        List<XmlElement> fonts = styles.first("fonts").children().toList();
        List<XmlElement> cellStyles = styles.first("cellXfs").children().toList();
        for (int style = 0; style < cellStyles.size(); style++) {
            int font = cellStyles.get(style).number("fontId", 0);
            struckStyles.set(
                    style,
                    font < fonts.size() && WordStyles.isOn(fonts.get(font).child("strike")));
        }
        for (OfficePart strings : workbook.allRelated("sharedStrings")) {
            XmlElement.parse(strings.open(), element -> element.is("si") && sharedStrings.add(textOf(element)));
        }
    }

    public static void read(Path file, ExtractedDocument document) throws IOException {
        try (ZipPackage zip = new ZipPackage(file)) {
            OfficePart workbook = OfficePart.main(zip, document);
            XmlElement contents = XmlElement.parse(workbook.open());
            XlsxReader reader = new XlsxReader(workbook, contents.first("workbookPr"), document);
            for (XmlElement sheet : contents.find("sheet").toList()) {
                if (sheet.attribute("state").toLowerCase(Locale.ROOT).endsWith("hidden")) {
                    SheetTables.skipHiddenSheet(document);
                    continue;
                }
                for (OfficePart part : workbook.withId(sheet.attribute("id"))) {
                    reader.readSheet(sheet.attribute("name"), part);
                }
            }
        }
    }

    private void readSheet(String name, OfficePart part) throws IOException {
        SheetCells cells = new SheetCells(document);
        row = -1;
        XmlElement rest = XmlElement.parse(
                part.open(),
                element -> element.is("row") && element.parent().is("sheetData") && readRow(element, cells));
        rest.find("mergeCell").forEach(range -> cells.merge(CellRangeAddress.valueOf(range.attribute("ref"))));
        rest.find("col")
                .filter(columns -> isTrue(columns, "hidden"))
                .forEach(columns -> cells.hideColumns(
                        columns.number("min", 1) - 1, Math.min(columns.number("max", 1), MAX_COLUMNS) - 1));
        cells.addTo(document, name);
        for (OfficePart drawing : part.allRelated("drawing")) {
            XmlElement shapes = drawing.xml();
            EmbeddedObjects.warnOfThoseIn(shapes, document);
            shapes.find("p").forEach(paragraph -> document.paragraph(paragraph.text()));
        }
        part.related("comments").xml().find("comment").forEach(comment -> document.note(textOf(comment.child("text"))));
    }

    private boolean readRow(XmlElement element, SheetCells cells) {
        row = element.number("r", row + 2) - 1;
        if (isTrue(element, "hidden")) {
            cells.hideRow(row);
        }
        int column = -1;
        for (XmlElement cell : element.find("c").toList()) {
            String address = cell.attribute("r");
            column = address.isEmpty()
                    ? column + 1
                    : CellReference.convertColStringToIndex(StringUtils.stripEnd(address, "0123456789"));
            cells.put(row, column, valueOf(cell), struckStyles.get(cell.number("s", 0)));
        }
        return true;
    }

    private String valueOf(XmlElement cell) {
        String saved = cell.child("v").text().strip();
        if (saved.isEmpty()) {
            if (cell.child("f").exists() && !cell.attribute("t").equals("str")) {
                document.warn(
                        Unread.Kind.EMBEDDED_UNREAD,
                        "Some formulas have no saved value. Open the file in a spreadsheet program, and save it");
            }
            return textOf(cell.child("is"));
        }
        return switch (cell.attribute("t")) {
            case "s" -> sharedStrings.get(Integer.parseInt(saved));
            case "b" -> saved.equals("0") ? "FALSE" : "TRUE";
            case "", "n" -> {
                int style = cell.number("s", 0);
                int id = style < formatOfStyle.length ? formatOfStyle[style] : 0;
                yield NumberUtils.isCreatable(saved)
                        ? values.format(
                                Double.parseDouble(saved),
                                id,
                                formats.getOrDefault(id, BuiltinFormats.getBuiltinFormat(id)))
                        : saved;
            }
            default -> saved;
        };
    }

    private static String textOf(XmlElement string) {
        InlineText text = new InlineText().append(string.child("t").text());
        string.children().filter(run -> run.is("r")).forEach(run -> {
            XmlElement font = run.child("rPr");
            String alignment = font.child("vertAlign").attribute("val");
            text.append(
                    run.child("t").text(),
                    InlineText.Style.of(
                            alignment.equals("superscript"),
                            alignment.equals("subscript"),
                            WordStyles.isOn(font.child("strike"))));
        });
        return text.take().replace("_x000D_", "");
    }

    private static boolean isTrue(XmlElement element, String attribute) {
        return Set.of("1", "true").contains(element.attribute(attribute));
    }
}
