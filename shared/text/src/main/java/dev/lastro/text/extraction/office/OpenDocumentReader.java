package dev.lastro.text.extraction.office;

import dev.lastro.text.extraction.document.Block;
import dev.lastro.text.extraction.document.ExtractedDocument;
import dev.lastro.text.extraction.document.InlineText;
import dev.lastro.text.extraction.document.ListNumber;
import dev.lastro.text.extraction.document.LockedFileException;
import dev.lastro.text.extraction.document.Pictures;
import dev.lastro.text.extraction.document.SheetTables;
import dev.lastro.text.extraction.document.WhiteText;
import dev.lastro.text.extraction.markup.XmlElement;
import dev.lastro.text.extraction.markup.ZipPackage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads an OpenDocument text, sheet or presentation, zipped or flat, with its tracked changes accepted. */
public final class OpenDocumentReader {

    private static final Set<String> BODIES = Set.of("text", "spreadsheet", "presentation", "drawing");
    private static final Set<String> MARGINS = Set.of("page-number", "footer", "header", "date-time");

    /** What a large file is made of. */
    private static final Set<String> BULK = Set.of("p", "table-cell", "table-row", "binary-data");

    private final ExtractedDocument document;
    private final OpenDocumentStyles styles = new OpenDocumentStyles();
    private final OpenDocumentBackdrops backdrops = new OpenDocumentBackdrops(styles);
    private final OpenDocumentPages pages = new OpenDocumentPages();

    /** The last number of each list, by its style and depth. */
    private final Map<String, Integer> listCounts = new HashMap<>();

    /** Notes and frames follow the paragraph or table that they hang from. */
    private final Deque<Runnable> asides = new ArrayDeque<>();

    private @Nullable OpenDocumentTable sheet;

    private OpenDocumentReader(ExtractedDocument document) {
        this.document = document;
    }

    public static void read(Path file, ExtractedDocument document) throws IOException {
        try (ZipPackage zip = new ZipPackage(file)) {
            if (zip.xml("META-INF/manifest.xml").first("encryption-data").exists()) {
                throw new LockedFileException();
            }
            OpenDocumentReader reader = new OpenDocumentReader(document);
            document.title().fromProperties(zip.xml("meta.xml").first("title").text());
            XmlElement shared = zip.xml("styles.xml");
            reader.surveyAll(shared);
            shared.find("master-page").forEach(reader.pages::addMaster);
            XmlElement.parse(zip.open("content.xml"), reader::survey);
            XmlElement.parse(zip.open("content.xml"), reader::consume);
        }
    }

    public static void readFlat(Path file, ExtractedDocument document) throws IOException {
        OpenDocumentReader reader = new OpenDocumentReader(document);
        XmlElement.parse(Files.newInputStream(file), reader::survey);
        XmlElement.parse(Files.newInputStream(file), reader::consume);
    }

    private void surveyAll(XmlElement tree) {
        tree.children().forEach(this::surveyAll);
        survey(tree);
    }

    /** A first pass, since a sheet's conditional formats follow its rows. */
    private boolean survey(XmlElement element) {
        backdrops.survey(element);
        pages.survey(element);
        return styles.add(element) || BULK.contains(element.name());
    }

    private boolean consume(XmlElement element) {
        XmlElement table = element.is("table-row") ? tableOf(element) : element;
        if (table.is("table") && table.parent().is("spreadsheet")) {
            readSheet(table, element);
            return true;
        }
        if (BODIES.contains(element.parent().name())
                && element.parent().parent().is("body")) {
            readBlock(element);
            readAsides();
            return true;
        }
        if (element.is("master-page")) {
            pages.addMaster(element);
        } else if (element.is("text") && element.parent().is("body")) {
            Margins.addOnce(pages.headersAndFooters().map(this::textOfMargin).toList(), document);
        }
        return element.is("binary-data");
    }

    private String textOfMargin(XmlElement margin) {
        return document.textOf(() -> {
            readBlock(margin);
            readAsides();
        });
    }

    private static XmlElement tableOf(XmlElement part) {
        return part.is("table") || !part.exists() ? part : tableOf(part.parent());
    }

    /** Gets each row as it ends, and then the sheet itself. */
    private void readSheet(XmlElement table, XmlElement part) {
        if (styles.isHidden(table)) {
            SheetTables.skipHiddenSheet(document);
            return;
        }
        OpenDocumentTable cells = sheet != null ? sheet : newTable(table);
        sheet = part.is("table") ? null : cells;
        if (part.is("table")) {
            SheetTables.addSheet(table.attribute("name"), cells.finish(), document);
            readAsides();
        } else {
            cells.addRow(part);
        }
    }

    private void readAsides() {
        while (!asides.isEmpty()) {
            asides.poll().run();
        }
    }

    private void readBlock(XmlElement block) {
        if (block.is("page")) {
            readSlide(block);
        } else if (!styles.isHidden(block) && !MARGINS.contains(block.attribute("class"))) {
            switch (block.name()) {
                case "h" -> document.heading(block.number("outline-level", 1), textOf(block));
                case "p" -> readParagraph(block);
                case "list" -> readList(block, block.attribute("style-name"), 0);
                case "table" -> readTable(block);
                case "notes", "annotation" -> asides.add(() -> document.note(textOfBlocks(block)));
                case "object", "object-ole" -> EmbeddedObjects.warn(document);
                case "image" ->
                    Pictures.skip(
                            OpenDocumentPages.points(block.parent(), "width"),
                            OpenDocumentPages.points(block.parent(), "height"),
                            document);
                case "tracked-changes", "forms" -> {}
                default -> block.children().forEach(this::readBlock);
            }
        }
    }

    private void readSlide(XmlElement slide) {
        boolean isFirst = document.blocks().isEmpty();
        document.title().ignoreHeadings();
        document.startPage();
        if (styles.isHidden(slide)) {
            SlidesReader.skipHiddenSlide(document);
            return;
        }
        Predicate<XmlElement> isTitle = frame -> frame.attribute("class").equals("title");
        String title = slide.children().filter(isTitle).map(this::textOfBlocks).collect(Collectors.joining(" "));
        document.heading(1, title);
        document.title().shown(isFirst ? title : null);
        for (XmlElement shape : slide.children().filter(isTitle.negate()).toList()) {
            if (pages.liesBesideItsSlide(shape)) {
                SlidesReader.skipWhatLiesBeside(document);
            } else {
                readBlock(shape);
            }
        }
    }

    private void readParagraph(XmlElement paragraph) {
        String text = textOf(paragraph);
        if (styles.isTitle(paragraph)) {
            document.title().shown(text);
            document.heading(1, text);
        } else {
            document.paragraph(text);
        }
    }

    private void readList(XmlElement list, String style, int depth) {
        XmlElement level = styles.listLevel(style, depth);
        String key = style + ":" + depth;
        if (!list.attribute("continue-numbering").equals("true")
                && list.attribute("continue-list").isEmpty()) {
            listCounts.remove(key);
        }
        list.children().forEach(item -> {
            boolean marked = item.is("list-header");
            for (XmlElement block : item.children().toList()) {
                if (block.is("list")) {
                    readList(block, style, depth + 1);
                } else if (block.is("p") && !marked && !styles.isHidden(block)) {
                    int number = item.number(
                            "start-value", listCounts.getOrDefault(key, level.number("start-value", 1) - 1) + 1);
                    listCounts.put(key, number);
                    document.listItem(depth, markerOf(level, number), textOf(block));
                    marked = true;
                } else {
                    readBlock(block);
                }
            }
        });
    }

    private static String markerOf(XmlElement level, int number) {
        String format = level.attribute("num-format");
        return format.isEmpty()
                ? Block.ListItem.BULLET
                : level.attribute("num-prefix")
                        + ListNumber.named(format).format(number)
                        + level.attribute("num-suffix");
    }

    private void readTable(XmlElement table) {
        OpenDocumentTable cells = newTable(table);
        table.find("table-row").forEach(cells::addRow);
        document.table(cells.finish().rows());
    }

    private OpenDocumentTable newTable(XmlElement table) {
        return new OpenDocumentTable(table, document, styles, backdrops, this::readBlock);
    }

    private String textOfBlocks(XmlElement parent) {
        return document.textOf(() -> parent.children().forEach(this::readBlock));
    }

    private String textOf(XmlElement paragraph) {
        InlineText line = new InlineText();
        readInline(paragraph, InlineText.Style.PLAIN, line);
        return line.take();
    }

    private void readInline(XmlElement parent, InlineText.Style outer, InlineText line) {
        InlineText.Style style = styles.styleOf(parent, outer);
        for (Object item : parent.content()) {
            if (!(item instanceof XmlElement element)) {
                String text = item.toString().replace('\n', ' ');
                line.append(backdrops.isWhiteOnWhite(parent) ? WhiteText.gapFor(text, document) : text, style);
            } else if (!styles.isHidden(element)) {
                switch (element.name()) {
                    case "s", "tab" -> line.append(" ", style);
                    case "line-break" -> line.append("\n");
                    case "note" -> {
                        String number =
                                InlineText.of(element.child("note-citation").text(), InlineText.Style.SUPERSCRIPT);
                        line.append(number);
                        asides.add(() -> document.paragraph(number + " " + textOfBlocks(element.child("note-body"))));
                    }
                    case "annotation", "frame", "custom-shape", "g" -> asides.add(() -> readBlock(element));
                    case "hidden-text", "ruby-text", "script" -> {}
                    default -> readInline(element, style, line);
                }
            }
        }
    }
}
