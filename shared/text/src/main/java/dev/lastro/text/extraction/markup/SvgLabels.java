package dev.lastro.text.extraction.markup;

import static dev.lastro.text.extraction.markup.SvgStyle.inherited;
import static dev.lastro.text.extraction.markup.SvgStyle.own;

import dev.lastro.text.extraction.document.ExtractedDocument;
import dev.lastro.text.extraction.document.Pictures;
import dev.lastro.text.extraction.document.Unread;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;

/** The words in a page's own SVG drawings, such as the labels of a diagram. */
final class SvgLabels {

    /** The letters of an icon or a typeset formula are no words of the sentence that it stands in. */
    private static final String DECORATIVE = "svg[aria-hidden=true], svg[width=0], svg[height=0]";

    private static final String NOT_DRAWN =
            "defs, symbol, clipPath, mask, pattern, marker, title, desc, metadata, [display=none]";

    /** Choices for one editor, or for readers of one language. */
    private static final String SPECIAL_CHOICE =
            "switch > [requiredExtensions], switch > [systemLanguage]:not(:last-child)";

    /** A switch shows only the first choice that it can. The rest are for older programs. */
    private static final String FALLBACK = "switch > * + *";

    private static final Set<String> NO_PAINT = Set.of("none", "transparent");
    private static final Pattern ZERO = Pattern.compile("[0.]+[a-z%]*");

    private SvgLabels() {}

    /** XHTML may write {@code svg:text}, which an HTML parser takes for another element. */
    static void dropPrefixesIn(Document page) {
        page.select("svg|*").forEach(part -> part.tagName(StringUtils.substringAfter(part.tagName(), ':')));
    }

    /** Leaves in each drawing only its labels, one to a line. A large one with none may have its words as outlines. */
    static void keepOnlyThoseIn(Document page, Set<Element> hidden, ExtractedDocument document) {
        for (Element drawing : page.select("svg").reversed()) {
            // An icon's name is the value of a cell that has nothing else.
            drawing.select(":root:not([aria-label]) > title")
                    .forEach(title -> drawing.attr("aria-label", title.text()));
            List<Element> labels = drawing.is(DECORATIVE) ? List.of() : labelsOf(drawing, hidden, document);
            if (labels.isEmpty() && !drawing.is(DECORATIVE) && !hidden.contains(drawing)) {
                Pictures.skip(size(drawing, "width"), size(drawing, "height"), document);
            }
            drawing.empty();
            labels.forEach(label -> drawing.appendChild(label).appendElement("br"));
            if (!labels.isEmpty()) {
                drawing.prependText(" ").children().getLast().replaceWith(new TextNode(" "));
            }
        }
    }

    private static List<Element> labelsOf(Element drawing, Set<Element> hidden, ExtractedDocument document) {
        drawing.select(SPECIAL_CHOICE).remove();
        drawing.select(FALLBACK).remove();
        drawing.select(NOT_DRAWN).empty();
        drawing.stream()
                .filter(part -> hidden.contains(part) || isZero(own(part, "opacity")))
                .toList()
                .forEach(Element::empty);
        drawing.select("text, tspan, textPath").stream()
                .filter(part -> !isPainted(part))
                .forEach(part -> part.textNodes().forEach(TextNode::remove));
        SvgTypesetting.applyTo(drawing);
        List<Element> labels = drawing.select("text, foreignObject").stream()
                .filter(Element::hasText)
                .toList();
        List<Element> shown =
                labels.stream().filter(new SvgCanvas(drawing)::mayShow).toList();
        if (shown.size() < labels.size()) {
            document.warn(Unread.Kind.HIDDEN_SKIPPED, "Text that lies far off its drawing was left out");
        }
        return shown;
    }

    private static boolean isPainted(Element text) {
        String stroke = inherited(text, "stroke");
        boolean isOutlined = !stroke.isEmpty() && !NO_PAINT.contains(stroke);
        boolean isFilled = !NO_PAINT.contains(inherited(text, "fill")) && !isZero(inherited(text, "fill-opacity"));
        return (isFilled || isOutlined)
                && !inherited(text, "visibility").equals("hidden")
                && !isZero(inherited(text, "font-size"));
    }

    private static boolean isZero(String value) {
        return ZERO.matcher(value).matches();
    }

    /** Pixels are near enough to points. */
    private static double size(Element drawing, String side) {
        return NumberUtils.toDouble(StringUtils.stripEnd(drawing.attr(side), "ptx"));
    }
}
