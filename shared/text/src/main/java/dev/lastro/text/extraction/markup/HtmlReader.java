package dev.lastro.text.extraction.markup;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.text.extraction.document.Block;
import dev.lastro.text.extraction.document.ExtractedDocument;
import dev.lastro.text.extraction.document.InlineText;
import dev.lastro.text.extraction.document.ListNumber;
import dev.lastro.text.extraction.document.TableGrid;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.parser.Parser;
import org.jsoup.parser.Tag;

/** Reads a web page, a chapter or the body of a mail. */
public final class HtmlReader {

    private static final Set<String> BLOCKS = Set.of(
            ("p div dt dd dl blockquote address section article header footer aside main figure figcaption caption details"
                            + " summary form fieldset legend hr center nav tr td th ul ol menu")
                    .split(" "));

    /** Style sheets usually set these apart, with no space between them in the source. */
    private static final Set<String> STAND_APART = Set.of("a", "button", "label", "time");

    private static final Pattern SPACES = Pattern.compile("\\s+");
    private static final Pattern XHTML = Pattern.compile("\\A<\\?xml|<html\\s[^<>]*/1999/xhtml");
    private static final Pattern IN_A_ROW = Pattern.compile("display\\s*:\\s*(?:flex|grid|table-row)");

    /** HTML's own limit. */
    private static final int WIDEST_SPAN = 1_000;

    private final ExtractedDocument document;
    private final InlineText line = new InlineText();
    private String marker = "";
    private int listDepth;
    private int cellDepth;

    private HtmlReader(ExtractedDocument document) {
        this.document = document;
    }

    public static void read(String html, ExtractedDocument document) {
        Document page = parse(html, XHTML.matcher(html).find());
        document.title().shown(page.title());
        read(page, document);
    }

    /** For HTML whose title is not the document's. */
    public static void readPart(String html, ExtractedDocument document) {
        read(parse(html, false), document);
    }

    static void readChapter(String xhtml, ExtractedDocument document) {
        read(parse(xhtml, true), document);
    }

    /** In XHTML any tag may close itself, and in a drawing a script. Left open, that would take the rest of the page. */
    private static Document parse(String html, boolean isXhtml) {
        Parser parser = Parser.htmlParser();
        parser.tagSet().onNewTag(tag -> {
            if (isXhtml) {
                tag.set(Tag.SelfClose);
            }
            if (tag.normalName().equals("script") && tag.namespace().equals(Parser.NamespaceSvg)) {
                tag.clear(Tag.Data);
            }
        });
        return Jsoup.parse(html, parser);
    }

    private static void read(Document page, ExtractedDocument document) {
        SvgLabels.dropPrefixesIn(page);
        SvgReferences.resolveIn(page, document);
        page.select("title:not(svg title)").remove();
        WhiteHtml.removeFrom(page, document);
        HtmlReader reader = new HtmlReader(document);
        reader.readBlock(VisibleHtml.of(page, document));
    }

    private void readBlock(Element element) {
        readBlock(element, InlineText.Style.PLAIN);
    }

    private void readBlock(Element element, InlineText.Style style) {
        endLine();
        readChildren(element, style);
        endLine();
    }

    private void readChildren(Element parent, InlineText.Style style) {
        for (Node node : parent.childNodes()) {
            if (node instanceof TextNode text) {
                line.append(SPACES.matcher(text.getWholeText()).replaceAll(" "), style);
            } else if (node instanceof Element element) {
                read(element, styleOf(element, style));
            }
        }
    }

    private void read(Element element, InlineText.Style style) {
        String name = element.normalName();
        switch (name) {
            case "h1", "h2", "h3", "h4", "h5", "h6" -> readHeading(element, name.charAt(1) - '0');
            case "li" -> readItem(element, Block.ListItem.BULLET);
            case "ol" -> readNumbered(element);
            case "table" -> readTable(element);
            case "pre" -> {
                endLine();
                element.select("div + div").forEach(codeLine -> codeLine.prependText("\n"));
                document.code(element.wholeText());
            }
            case "br" -> line.append("\n");
            // In a cell, a picture is often the value: a tick, or a flag.
            case "img" ->
                line.append(
                        cellDepth > 0
                                        && !requireNonNullElse(element.closest("td, th"), element)
                                                .hasText()
                                ? element.attr("alt") + " "
                                : "");
            case "input" -> line.append(valueOf(element));
            case "math" -> line.append(Formulas.ofMathMl(element));
            default -> {
                if (BLOCKS.contains(name)) {
                    readBlock(element, style);
                } else {
                    boolean touchesItsLike = STAND_APART.contains(name)
                            && element.previousSibling() instanceof Element before
                            && STAND_APART.contains(before.normalName());
                    line.append(touchesItsLike || isLaidOutApart(element) ? " " : "", style);
                    readChildren(element, style);
                }
            }
        }
    }

    private void readHeading(Element heading, int level) {
        String number = marker.equals(Block.ListItem.BULLET) ? "" : marker + " ";
        marker = "";
        String text = textOf(heading);
        document.heading(level, text.isBlank() ? "" : number + text);
    }

    private void readNumbered(Element list) {
        endLine();
        ListNumber format = ListNumber.named(list.attr("type"));
        int step = list.hasAttr("reversed") ? -1 : 1;
        int number = NumberUtils.toInt(list.attr("start"), step > 0 ? 1 : list.childrenSize());
        for (Element child : list.children()) {
            if (child.nameIs("li")) {
                number = NumberUtils.toInt(child.attr("value"), number);
                readItem(child, format.format(number) + ".");
                number += step;
            } else {
                read(child, InlineText.Style.PLAIN);
            }
        }
    }

    private void readItem(Element item, String itsMarker) {
        endLine();
        marker = itsMarker;
        listDepth++;
        readBlock(item, styleOf(item, InlineText.Style.PLAIN));
        listDepth--;
        marker = "";
    }

    private void readTable(Element table) {
        if (laysOutThePage(table)) {
            readBlock(table);
            return;
        }
        endLine();
        table.select("> caption").forEach(this::readBlock);
        List<Element> rows = Stream.of("> thead > tr", "> tbody > tr, > tr", "> tfoot > tr")
                .flatMap(part -> table.select(part).stream())
                .toList();
        TableGrid grid = document.newGrid();
        cellDepth++;
        for (int row = 0; row < rows.size(); row++) {
            int column = 0;
            for (Element cell : rows.get(row).children()) {
                column = grid.nextFree(row, column);
                int down = NumberUtils.toInt(cell.attr("rowspan").strip(), 1);
                int across = Math.clamp(NumberUtils.toInt(cell.attr("colspan").strip(), 1), 1, WIDEST_SPAN);
                grid.put(
                        row,
                        column,
                        down < 1 ? rows.size() - row : Math.min(down, rows.size() - row),
                        across,
                        textOf(cell));
            }
        }
        cellDepth--;
        document.table(grid.rows());
    }

    private static boolean laysOutThePage(Element table) {
        boolean hasHeader = table.selectFirst("> * > tr > th") != null;
        boolean isOneRow = table.select("> * > tr").size() == 1;
        return table.is("[role=presentation], [role=none]")
                || (!hasHeader && (isOneRow || table.selectFirst("> * > tr > td :is(table, h1, h2, h3)") != null));
    }

    private String textOf(Element element) {
        endLine();
        return document.textOf(() -> readBlock(element, styleOf(element, InlineText.Style.PLAIN)));
    }

    private void endLine() {
        String text = line.take();
        if (marker.isEmpty() || text.isBlank()) {
            document.paragraph(text);
        } else {
            document.listItem(listDepth - 1, marker, text);
            marker = "";
        }
    }

    private static boolean isLaidOutApart(Element element) {
        Element parent = element.parent();
        return parent != null
                && (IN_A_ROW.matcher(parent.attr("style")).find()
                        || parent.attr("role").equals("row")
                        || parent.hasClass("flex")
                        || parent.hasClass("d-flex"));
    }

    private static String valueOf(Element input) {
        return switch (input.attr("type")) {
            case "checkbox", "radio" -> input.hasAttr("checked") ? "☒ " : "☐ ";
            case "", "text", "number", "date" -> " " + input.attr("value") + " ";
            default -> "";
        };
    }

    private static InlineText.Style styleOf(Element element, InlineText.Style outer) {
        String css = element.attr("style");
        int shift = BLOCKS.contains(element.normalName()) ? 0 : BaselineShift.of(css);
        InlineText.Style own = InlineText.Style.of(
                element.nameIs("sup") || shift > 0,
                element.nameIs("sub") || shift < 0,
                element.nameIs("del")
                        || element.nameIs("s")
                        || element.nameIs("strike")
                        || css.contains("line-through"));
        return own == InlineText.Style.PLAIN ? outer : own;
    }
}
