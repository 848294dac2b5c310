package dev.lastro.text.extraction.office;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.text.extraction.document.ExtractedDocument;
import dev.lastro.text.extraction.document.InlineText;
import dev.lastro.text.extraction.document.Pictures;
import dev.lastro.text.extraction.document.SheetTables;
import dev.lastro.text.extraction.document.Unread;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.poi.hssf.OldExcelFormatException;
import org.apache.poi.hssf.extractor.OldExcelExtractor;
import org.apache.poi.hssf.usermodel.HSSFPalette;
import org.apache.poi.hssf.usermodel.HSSFRichTextString;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.hssf.util.HSSFColor;
import org.apache.poi.poifs.filesystem.NotOLE2FileException;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.Font;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.SheetConditionalFormatting;
import org.apache.poi.ss.usermodel.SheetVisibility;

/** Reads an Excel file of before 2007. */
public final class XlsReader {

    private static final int MAX_COLUMNS = 256;

    private final HSSFWorkbook workbook;
    private final HSSFPalette palette;
    private final Map<Short, FormatCode> formats = new HashMap<>();

    private XlsReader(HSSFWorkbook workbook) {
        this.workbook = workbook;
        this.palette = workbook.getCustomPalette();
    }

    public static void read(Path file, ExtractedDocument document) throws IOException {
        try (POIFSFileSystem parts = new POIFSFileSystem(file.toFile(), true)) {
            HSSFWorkbook workbook = new HSSFWorkbook(parts);
            XlsReader reader = new XlsReader(workbook);
            if (!workbook.getAllPictures().isEmpty()) {
                Pictures.skipLarge(document);
            }
            for (Sheet sheet : workbook) {
                if (workbook.getSheetVisibility(workbook.getSheetIndex(sheet)) == SheetVisibility.VISIBLE) {
                    reader.readSheet(sheet, document);
                } else {
                    SheetTables.skipHiddenSheet(document);
                }
            }
        } catch (OldExcelFormatException | NotOLE2FileException before97) {
            try (OldExcelExtractor values = new OldExcelExtractor(file.toFile())) {
                document.paragraph(values.getText());
                document.warn(
                        Unread.Kind.EMBEDDED_UNREAD,
                        "The columns of a file from before Excel 97 are not kept. Save it as .xlsx");
            }
        }
    }

    private void readSheet(Sheet sheet, ExtractedDocument document) throws IOException {
        SheetCells cells = new SheetCells(document);
        for (Row row : sheet) {
            row.forEach(cell ->
                    cells.put(cell.getRowIndex(), cell.getColumnIndex(), valueOf(cell), lookOf(cell.getCellStyle())));
            cells.endRow(row.getRowNum(), column -> lookOf(inheritedStyle(row, column)));
            if (row.getZeroHeight()) {
                cells.hideRow(row.getRowNum());
            }
        }
        SheetConditionalFormatting rules = sheet.getSheetConditionalFormatting();
        cells.skipWhiteText(() -> IntStream.range(0, rules.getNumConditionalFormattings())
                .mapToObj(rules::getConditionalFormattingAt)
                .flatMap(rule -> Stream.of(rule.getFormattingRanges()))
                .toList());
        sheet.getMergedRegions().forEach(cells::merge);
        IntStream.range(0, MAX_COLUMNS)
                .filter(sheet::isColumnHidden)
                .forEach(column -> cells.hideColumns(column, column));
        cells.addAs(sheet.getSheetName());
        sheet.getCellComments()
                .values()
                .forEach(comment -> document.note(comment.getString().getString()));
    }

    private CellStyle inheritedStyle(Row row, int column) {
        return row.isFormatted()
                ? row.getRowStyle()
                : requireNonNullElse(row.getSheet().getColumnStyle(column), workbook.getCellStyleAt(0));
    }

    private SheetCells.Look lookOf(CellStyle style) {
        Font font = workbook.getFontAt(style.getFontIndex());
        boolean isFilled = switch (style.getFillPattern()) {
            case NO_FILL -> false;
            case SOLID_FOREGROUND -> !isWhite(style.getFillForegroundColor());
            default -> true;
        };
        return new SheetCells.Look(font.getStrikeout(), isWhite(font.getColor()), isFilled);
    }

    private FormatCode formatOf(CellStyle style) {
        return formats.computeIfAbsent(
                style.getDataFormat(),
                id -> new FormatCode(
                        id,
                        style.getDataFormatString(),
                        workbook.getInternalWorkbook().isUsing1904DateWindowing()));
    }

    private boolean isWhite(short colour) {
        HSSFColor known = palette.getColor(colour);
        return known != null && Arrays.equals(known.getTriplet(), HSSFColor.HSSFColorPredefined.WHITE.getTriplet());
    }

    private CellText valueOf(Cell cell) {
        FormatCode format = formatOf(cell.getCellStyle());
        return switch (cell.getCellType() == CellType.FORMULA
                ? cell.getCachedFormulaResultType()
                : cell.getCellType()) {
            case NUMERIC -> format.show(cell.getNumericCellValue());
            case STRING -> format.show(textOf((HSSFRichTextString) cell.getRichStringCellValue()));
            case BOOLEAN -> format.show(CellText.ofValue(cell.getBooleanCellValue() ? "TRUE" : "FALSE"));
            default -> CellText.of("");
        };
    }

    private CellText textOf(HSSFRichTextString string) {
        List<CellText.Run> runs = new ArrayList<>();
        InlineText.Style style = InlineText.Style.PLAIN;
        CellText.Colour colour = CellText.Colour.OF_THE_CELL;
        int start = 0;
        for (int run = 0; run < string.numFormattingRuns(); run++) {
            int end = Math.clamp(string.getIndexOfFormattingRun(run), start, string.length());
            runs.add(new CellText.Run(string.getString().substring(start, end), style, colour));
            Font font = workbook.getFontAt(string.getFontOfFormattingRun(run));
            style = InlineText.Style.of(
                    font.getTypeOffset() == Font.SS_SUPER, font.getTypeOffset() == Font.SS_SUB, font.getStrikeout());
            colour = isWhite(font.getColor()) ? CellText.Colour.WHITE : CellText.Colour.OTHER;
            start = end;
        }
        runs.add(new CellText.Run(string.getString().substring(start), style, colour));
        return CellText.of(runs);
    }
}
