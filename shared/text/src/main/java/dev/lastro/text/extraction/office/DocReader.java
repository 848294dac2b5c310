package dev.lastro.text.extraction.office;

import dev.lastro.text.extraction.document.Block;
import dev.lastro.text.extraction.document.ExtractedDocument;
import dev.lastro.text.extraction.document.InlineText;
import dev.lastro.text.extraction.document.Pictures;
import dev.lastro.text.extraction.document.WhiteText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.IntStream;
import org.apache.poi.hwpf.HWPFDocument;
import org.apache.poi.hwpf.OldWordFileFormatException;
import org.apache.poi.hwpf.converter.AbstractWordUtils;
import org.apache.poi.hwpf.extractor.Word6Extractor;
import org.apache.poi.hwpf.model.StyleDescription;
import org.apache.poi.hwpf.usermodel.CharacterRun;
import org.apache.poi.hwpf.usermodel.Paragraph;
import org.apache.poi.hwpf.usermodel.Range;
import org.apache.poi.hwpf.usermodel.Table;
import org.apache.poi.hwpf.usermodel.TableCell;
import org.apache.poi.hwpf.usermodel.TableRow;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;

/** Reads a Word file of 97 to 2003, with its tracked changes accepted. */
public final class DocReader {

    private static final char FIELD_START = 0x13;
    private static final char FIELD_RESULT = 0x14;
    private static final char FIELD_END = 0x15;
    private static final char NOTE_MARK = 0x02;
    private static final char HARD_HYPHEN = 0x1E;
    private static final int BULLET_FORMAT = 23;

    private final HWPFDocument word;
    private final ExtractedDocument document;
    private final DocBackdrops backdrops;
    private final AbstractWordUtils.NumberingState numbering = new AbstractWordUtils.NumberingState();

    /** For each field that is open, whether its code has yet to end. */
    private final Deque<Boolean> fields = new ArrayDeque<>();

    private int noteCount;

    private DocReader(HWPFDocument word, ExtractedDocument document) {
        this.word = word;
        this.document = document;
        this.backdrops = new DocBackdrops(word);
    }

    public static void read(Path file, ExtractedDocument document) throws IOException {
        try (POIFSFileSystem parts = new POIFSFileSystem(file.toFile(), true)) {
            read(parts, document);
        }
    }

    private static void read(POIFSFileSystem parts, ExtractedDocument document) throws IOException {
        try {
            new DocReader(new HWPFDocument(parts), document).readAll();
        } catch (OldWordFileFormatException before97) {
            new Word6Extractor(parts).getText().lines().forEach(document::paragraph);
        }
    }

    private void readAll() {
        if (word.getSummaryInformation() != null) {
            document.title().fromProperties(word.getSummaryInformation().getTitle());
        }
        readBlocks(word.getRange(), 0);
        readBlocks(word.getMainTextboxRange(), 0);
        noteCount = 0;
        readBlocks(word.getFootnoteRange(), 0);
        readBlocks(word.getEndnoteRange(), 0);
        Margins.addOnce(
                DocMargins.shownIn(word)
                        .flatMap(margin ->
                                document.textOf(() -> readBlocks(margin, 0)).lines())
                        .toList(),
                document);
        document.note(document.textOf(() -> readBlocks(word.getCommentsRange(), 0)));
    }

    private void readBlocks(Range range, int tableDepth) {
        int next = 0;
        while (next < range.numParagraphs() && range.getEndOffset() > range.getStartOffset()) {
            Paragraph paragraph = range.getParagraph(next);
            if (tableDepth == 0 && paragraph.isInTable() && paragraph.getTableLevel() == 1) {
                Table table = range.getTable(paragraph);
                readTable(table);
                next += table.numParagraphs();
            } else {
                readParagraph(paragraph);
                next++;
            }
        }
    }

    private void readParagraph(Paragraph paragraph) {
        InlineText line = new InlineText();
        IntStream.range(0, paragraph.numCharacterRuns())
                .forEach(run -> readRun(paragraph.getCharacterRun(run), paragraph, line));
        String text = line.take();
        StyleDescription style = Short.toUnsignedInt(paragraph.getStyleIndex())
                        < word.getStyleSheet().numStyles()
                ? word.getStyleSheet().getStyleDescription(paragraph.getStyleIndex())
                : null;
        String styleName = style == null ? "" : String.valueOf(style.getName());
        String marker = paragraph.isInList() && !text.isBlank() ? markerOf(paragraph) : "";
        if (styleName.equalsIgnoreCase("title")) {
            document.title().shown(text);
            document.heading(1, text);
        } else if (WordStyles.headingLevel(styleName) > 0) {
            document.heading(
                    WordStyles.headingLevel(styleName),
                    marker.equals(Block.ListItem.BULLET) ? text : marker + " " + text);
        } else if (marker.isBlank()) {
            document.paragraph(text);
        } else {
            document.listItem(paragraph.getIlvl(), marker, text);
        }
    }

    private String markerOf(Paragraph item) {
        try {
            return item.getList().getNumberFormat((char) item.getIlvl()) == BULLET_FORMAT
                    ? Block.ListItem.BULLET
                    : AbstractWordUtils.getBulletText(numbering, item.getList(), (char) item.getIlvl());
        } catch (RuntimeException listIsNotDefined) {
            return Block.ListItem.BULLET;
        }
    }

    private void readRun(CharacterRun run, Paragraph paragraph, InlineText line) {
        InlineText.Style style = InlineText.Style.of(
                run.getSubSuperScriptIndex() == 1,
                run.getSubSuperScriptIndex() == 2,
                run.isStrikeThrough() || run.isDoubleStrikeThrough());
        if (run.isOle2()) {
            EmbeddedObjects.warn(document);
        } else if (word.getPicturesTable().hasPicture(run)
                || word.getPicturesTable().hasEscherPicture(run)) {
            Pictures.skipLarge(document);
        }
        boolean isWhiteOnWhite = backdrops.isWhiteOnWhite(run, paragraph);
        run.text().chars().forEach(unit -> {
            if (passesFieldMark(unit) || fields.contains(true) || run.isVanished() || run.isMarkedDeleted()) {
                return;
            }
            if (unit == NOTE_MARK) {
                line.append(Integer.toString(++noteCount), InlineText.Style.SUPERSCRIPT);
            } else {
                line.append(isWhiteOnWhite ? WhiteText.gapFor(shown(unit), document) : shown(unit), style);
            }
        });
    }

    private boolean passesFieldMark(int unit) {
        if (unit == FIELD_RESULT || unit == FIELD_END) {
            fields.poll();
        }
        if (unit == FIELD_START || unit == FIELD_RESULT) {
            fields.push(unit == FIELD_START);
        }
        return unit >= FIELD_START && unit <= FIELD_END;
    }

    private static String shown(int unit) {
        return switch (unit) {
            case HARD_HYPHEN -> "-";
            case '\t', '\u000B' -> Character.toString(unit);
            default -> unit < ' ' ? "" : Character.toString(unit);
        };
    }

    private void readTable(Table table) {
        EdgedTable cells = new EdgedTable();
        for (int index = 0; index < table.numRows(); index++) {
            TableRow row = table.getRow(index);
            for (int column = 0; column < row.numCells(); column++) {
                TableCell cell = row.getCell(column);
                cells.add(new EdgedTable.Cell(
                        index,
                        cell.getLeftEdge(),
                        cell.getLeftEdge() + cell.getWidth(),
                        document.textOf(() -> readBlocks(cell, 1)),
                        cell.isVerticallyMerged() && !cell.isFirstVerticallyMerged(),
                        cell.isMerged() && !cell.isFirstMerged()));
            }
        }
        cells.addTo(document);
    }
}
