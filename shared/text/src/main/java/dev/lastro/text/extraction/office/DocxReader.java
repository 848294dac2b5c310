package dev.lastro.text.extraction.office;

import dev.lastro.text.extraction.document.Block;
import dev.lastro.text.extraction.document.ExtractedDocument;
import dev.lastro.text.extraction.document.InlineText;
import dev.lastro.text.extraction.document.TableGrid;
import dev.lastro.text.extraction.document.WhiteText;
import dev.lastro.text.extraction.markup.Formulas;
import dev.lastro.text.extraction.markup.XmlElement;
import dev.lastro.text.extraction.markup.ZipPackage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;

/** Reads a Word file of 2007 or later with its tracked changes accepted, one paragraph or table at a time. */
public final class DocxReader {

    /** Word's own limit is 63. */
    private static final int WIDEST_SPAN = 64;

    private static final Set<String> DROP_CAPS = Set.of("drop", "margin");
    private static final Pattern CODE_STYLE = Pattern.compile("(?i)(?:source ?)?code|html preformatted");

    private final ExtractedDocument document;
    private final WordStyles styles;
    private final WordNumbering numbering;
    private final WordBackdrops backdrops;
    private final List<XmlElement> headers;
    private final List<XmlElement> footers;

    /** Footnotes, endnotes and comments, by their kind and id. */
    private final Map<String, XmlElement> notes = new HashMap<>();

    /** Notes and text boxes follow the paragraph or table that they hang from. */
    private final Deque<Runnable> asides = new ArrayDeque<>();

    private int noteCount;

    /** A large first letter is a paragraph of its own. */
    private String dropCap = "";

    private DocxReader(OfficePart main, ExtractedDocument document) throws IOException {
        this.document = document;
        this.styles = new WordStyles(main.related("styles").xml());
        this.backdrops = new WordBackdrops(styles);
        DocxMargins margins = new DocxMargins(main);
        XmlElement.parse(main.open(), element -> {
            margins.survey(element);
            return backdrops.survey(element);
        });
        this.headers = margins.headers();
        this.footers = margins.footers();
        headers.forEach(backdrops::surveyHeader);
        footers.forEach(backdrops::surveyMargin);
        this.numbering = new WordNumbering(main.related("numbering").xml());
        for (String kind : List.of("footnote", "endnote", "comment")) {
            main.related(kind + "s")
                    .xml()
                    .find(kind)
                    .forEach(note -> notes.put(kind + "Reference" + note.attribute("id"), note));
        }
    }

    public static void read(Path file, ExtractedDocument document) throws IOException {
        try (ZipPackage zip = new ZipPackage(file)) {
            OfficePart main = OfficePart.main(zip, document);
            DocxReader reader = new DocxReader(main, document);
            reader.readOnce(reader.headers);
            XmlElement.parse(main.open(), element -> element.parent().is("body") && reader.readWithAsides(element));
            for (OfficePart diagram : main.allRelated("diagramData")) {
                diagram.xml().find("p").forEach(paragraph -> document.paragraph(paragraph.text()));
            }
            reader.readOnce(reader.footers);
        }
    }

    private void readOnce(List<XmlElement> parts) {
        Margins.addOnce(
                parts.stream()
                        .map(part -> document.textOf(() -> readWithAsides(part)))
                        .toList(),
                document);
    }

    private boolean readWithAsides(XmlElement block) {
        readBlock(block);
        while (!asides.isEmpty()) {
            asides.poll().run();
        }
        backdrops.pass(block);
        return true;
    }

    private void readBlock(XmlElement block) {
        switch (block.name()) {
            case "p" -> readParagraph(block);
            case "tbl" -> readTable(block);
            case "altChunk" -> EmbeddedObjects.warn(document);
            case "del", "moveFrom", "Fallback" -> {}
            default -> block.children().forEach(this::readBlock);
        }
    }

    private void readParagraph(XmlElement paragraph) {
        InlineText line = new InlineText().append(dropCap);
        readRuns(paragraph, paragraph, line);
        String text = line.take();
        dropCap = DROP_CAPS.contains(styles.ofParagraph(paragraph, "framePr").attribute("dropCap")) ? text : "";
        if (text.isBlank() || !dropCap.isEmpty()) {
            return;
        }
        XmlElement list = styles.ofParagraph(paragraph, "numPr");
        int level = styles.headingLevel(paragraph);
        int depth = list.child("ilvl").number("val", 0);
        String marker = numbering.next(list.child("numId").attribute("val"), depth);
        if (styles.styleName(paragraph).equalsIgnoreCase("title")) {
            document.title().shown(text);
            document.heading(1, text);
        } else if (CODE_STYLE.matcher(styles.styleName(paragraph)).matches() && text.contains("\n")) {
            document.code(text);
        } else if (level > 0) {
            document.heading(level, marker.equals(Block.ListItem.BULLET) ? text : marker + " " + text);
        } else if (marker.isBlank()) {
            document.paragraph(text);
        } else {
            document.listItem(depth, marker, text);
        }
    }

    private void readRuns(XmlElement parent, XmlElement paragraph, InlineText line) {
        parent.children().forEach(child -> {
            switch (child.name()) {
                case "r" -> readRun(child, paragraph, line);
                case "oMath" -> line.append(Formulas.ofOfficeMath(child));
                case "del", "moveFrom", "Fallback", "pPr" -> {}
                default -> readRuns(child, paragraph, line);
            }
        });
    }

    private void readRun(XmlElement run, XmlElement paragraph, InlineText line) {
        Function<String, XmlElement> property = name -> styles.ofRun(run, paragraph, name);
        if (WordStyles.isOn(property.apply("vanish"))) {
            return;
        }
        if (!run.text().isBlank() && backdrops.isWhiteOnWhite(run, paragraph)) {
            line.append(WhiteText.gapFor(run.text(), document));
            return;
        }
        String alignment = property.apply("vertAlign").attribute("val");
        InlineText.Style style = InlineText.Style.of(
                alignment.equals("superscript")
                        || (property.apply("position").number("val", 0) > 2
                                && run.text().strip().length() <= 2),
                alignment.equals("subscript"),
                WordStyles.isOn(property.apply("strike")) || WordStyles.isOn(property.apply("dstrike")));
        run.children().forEach(part -> {
            switch (part.name()) {
                case "t" ->
                    line.append(
                            SymbolFonts.decode(
                                    part.text(),
                                    run.child("rPr").child("rFonts").attribute("ascii")),
                            style);
                case "sym" ->
                    line.append(
                            SymbolFonts.decode(
                                    Character.toString(NumberUtils.createInteger("0x0" + part.attribute("char"))),
                                    part.attribute("font")),
                            style);
                case "fldChar" -> line.append(valueOfField(part.child("ffData")));
                case "tab", "ptab" -> line.append(" ");
                case "br", "cr" -> line.append("\n");
                case "noBreakHyphen" -> line.append("-", style);
                case "ruby" -> readRuns(part.child("rubyBase"), paragraph, line);
                case "footnoteReference", "endnoteReference" -> {
                    String number = InlineText.of(Integer.toString(++noteCount), InlineText.Style.SUPERSCRIPT);
                    line.append(number);
                    asides.add(() -> document.paragraph(number + " " + textOfNote(part)));
                }
                case "commentReference" -> asides.add(() -> document.note(textOfNote(part)));
                case "drawing", "pict", "object" -> readDrawing(part);
                case "AlternateContent" -> readDrawing(part.child("Choice"));
                default -> {}
            }
        });
    }

    private static String valueOfField(XmlElement field) {
        XmlElement box = field.child("checkBox");
        if (box.exists()) {
            return WordStyles.isOn(box.child(box.child("checked").exists() ? "checked" : "default")) ? "☒ " : "☐ ";
        }
        XmlElement list = field.child("ddList");
        return list.find("listEntry")
                .skip(Math.max(0, list.child("result").number("val", 0)))
                .findFirst()
                .map(entry -> entry.attribute("val"))
                .orElse("");
    }

    private String textOfNote(XmlElement reference) {
        XmlElement note = notes.remove(reference.name() + reference.attribute("id"));
        return note == null ? "" : document.textOf(() -> readBlock(note));
    }

    private void readDrawing(XmlElement drawing) {
        EmbeddedObjects.warnOfThoseIn(drawing, document);

        drawing.find("txbxContent").forEach(box -> asides.add(() -> readBlock(box)));
    }

    private void readTable(XmlElement table) {
        TableGrid grid = document.newGrid();
        int row = 0;
        for (XmlElement cells : table.find("tr").toList()) {
            XmlElement properties = cells.child("trPr");
            if (properties.child("del").exists()) {
                continue;
            }
            int column = Math.clamp(properties.child("gridBefore").number("val", 0), 0, WIDEST_SPAN);
            for (XmlElement cell : cells.find("tc").toList()) {
                int span = Math.clamp(cell.child("tcPr").child("gridSpan").number("val", 1), 1, WIDEST_SPAN);
                grid.put(row, column, 1, span, textOfCell(cell, grid, row, column));
                column += span;
            }
            row++;
        }
        document.table(grid.rows());
    }

    private String textOfCell(XmlElement cell, TableGrid grid, int row, int column) {
        if (continues(cell, "vMerge")) {
            return grid.get(row - 1, column);
        }
        return continues(cell, "hMerge") && column > 0
                ? grid.get(row, column - 1)
                : document.textOf(() -> readBlock(cell));
    }

    private static boolean continues(XmlElement cell, String merge) {
        XmlElement property = cell.child("tcPr").child(merge);
        return property.exists() && !property.attribute("val").equals("restart");
    }
}
