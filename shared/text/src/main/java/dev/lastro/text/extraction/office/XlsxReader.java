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
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.poi.ss.SpreadsheetVersion;
import org.apache.poi.ss.util.AreaReference;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.ss.util.CellReference;

/** Reads an Excel file of 2007 or later, one row at a time. A formula gives the value that was saved with it. */
public final class XlsxReader {

    private static final int MAX_COLUMNS = 16_384;
    private static final String WHOLE_SHEET = "A1:XFD1048576";

    private final ExtractedDocument document;
    private final XlsxStyles styles;
    private final List<CellText> sharedStrings = new ArrayList<>();
    private int row;

    private XlsxReader(OfficePart workbook, XmlElement settings, ExtractedDocument document) throws IOException {
        this.document = document;
        this.styles = new XlsxStyles(
                workbook.related("styles").xml(), workbook.related("theme").xml(), isTrue(settings, "date1904"));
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
        cells.skipWhiteText(() -> restyledRanges(rest, part));
        rest.find("mergeCell").forEach(range -> cells.merge(CellRangeAddress.valueOf(range.attribute("ref"))));
        rest.find("col")
                .filter(columns -> isTrue(columns, "hidden"))
                .forEach(columns -> cells.hideColumns(
                        columns.number("min", 1) - 1, Math.min(columns.number("max", 1), MAX_COLUMNS) - 1));
        cells.addAs(name);
        for (OfficePart drawing : part.allRelated("drawing")) {
            XmlElement shapes = drawing.xml();
            EmbeddedObjects.warnOfThoseIn(shapes, document);
            shapes.find("p").forEach(paragraph -> document.paragraph(paragraph.text()));
        }
        part.related("comments")
                .xml()
                .find("comment")
                .forEach(comment -> document.note(textOf(comment.child("text")).whole()));
    }

    private static List<CellRangeAddress> restyledRanges(XmlElement sheet, OfficePart part) throws IOException {
        List<String> ranges = new ArrayList<>();
        sheet.find("conditionalFormatting")
                .forEach(rules -> ranges.add(
                        rules.attribute("sqref") + rules.child("sqref").text()));
        for (OfficePart table : part.allRelated("table")) {
            ranges.add(table.xml().child("table").attribute("ref"));
        }
        for (OfficePart pivot : part.allRelated("pivotTable")) {
            ranges.add(pivot.xml().first("location").attribute("ref"));
        }
        if (sheet.first("picture").exists()) {
            ranges.add(WHOLE_SHEET);
        }
        return Stream.of(StringUtils.split(String.join(" ", ranges)))
                .map(XlsxReader::rangeOf)
                .toList();
    }

    /** Its corners may come in any order, and a whole row or column names only one side of them. */
    private static CellRangeAddress rangeOf(String reference) {
        AreaReference area = new AreaReference(reference, SpreadsheetVersion.EXCEL2007);
        CellReference first = area.getFirstCell();
        CellReference last = area.getLastCell();
        return first.getRow() < 0 || first.getCol() < 0
                ? CellRangeAddress.valueOf(WHOLE_SHEET)
                : new CellRangeAddress(first.getRow(), last.getRow(), first.getCol(), last.getCol());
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
            int style = cell.number("s", 0);
            cells.put(row, column, valueOf(cell, styles.format(style)), styles.look(style));
        }
        cells.endRow(row, at -> styles.look(inheritedStyle(element, at)));
        return true;
    }

    /** Of a cell that is not saved. */
    private static int inheritedStyle(XmlElement row, int column) {
        if (isTrue(row, "customFormat")) {
            return row.number("s", 0);
        }
        return row.parent()
                .parent()
                .child("cols")
                .children()
                .filter(columns -> columns.number("min", 1) <= column + 1 && column < columns.number("max", 1))
                .findFirst()
                .orElseGet(XmlElement::none)
                .number("style", 0);
    }

    private CellText valueOf(XmlElement cell, FormatCode format) {
        String saved = cell.child("v").text().strip();
        if (saved.isEmpty()) {
            if (cell.child("f").exists() && !cell.attribute("t").equals("str")) {
                document.warn(
                        Unread.Kind.EMBEDDED_UNREAD,
                        "Some formulas have no saved value. Open the file in a spreadsheet program, and save it");
            }
            return format.show(textOf(cell.child("is")));
        }
        return switch (cell.attribute("t")) {
            case "s" -> format.show(sharedStrings.get(Integer.parseInt(saved)));
            case "b" -> format.show(CellText.ofValue(saved.equals("0") ? "FALSE" : "TRUE"));
            case "", "n" ->
                NumberUtils.isCreatable(saved) ? format.show(Double.parseDouble(saved)) : CellText.ofValue(saved);
            case "str" -> format.show(CellText.of(saved));
            default -> CellText.of(saved);
        };
    }

    private CellText textOf(XmlElement string) {
        return CellText.of(Stream.concat(Stream.of(string), string.children().filter(run -> run.is("r")))
                .map(this::runOf)
                .toList());
    }

    private CellText.Run runOf(XmlElement run) {
        XmlElement font = run.child("rPr");
        String alignment = font.child("vertAlign").attribute("val");
        CellText.Colour own = styles.isWhite(font.child("color")) ? CellText.Colour.WHITE : CellText.Colour.OTHER;
        return new CellText.Run(
                run.child("t").text().replace("_x000D_", ""),
                InlineText.Style.of(
                        alignment.equals("superscript"),
                        alignment.equals("subscript"),
                        WordStyles.isOn(font.child("strike"))),
                font.exists() ? own : CellText.Colour.OF_THE_CELL);
    }

    private static boolean isTrue(XmlElement element, String attribute) {
        return Set.of("1", "true").contains(element.attribute(attribute));
    }
}
