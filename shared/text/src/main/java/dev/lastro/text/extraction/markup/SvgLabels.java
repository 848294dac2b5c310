package dev.lastro.text.extraction.markup;

import java.util.List;
import java.util.regex.Pattern;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** The words in a page's own SVG drawings, such as the labels of a diagram. */
final class SvgLabels {

    private static final String NOT_DRAWN = """
            defs, symbol, clipPath, mask, pattern, marker, desc, metadata,
            [display=none], [visibility=hidden], [opacity=0], [font-size=0]""";

    /** Choices for one editor, or for readers of one language. */
    private static final String SPECIAL_CHOICE =
            "switch > [requiredExtensions], switch > [systemLanguage]:not(:last-child)";

    /** A switch shows only the first choice that it can. The rest are for older programs. */
    private static final String FALLBACK = "switch > * + *";

    private static final String LABELS = "text, foreignObject";

    /** Each is placed by itself, as the lines of a label are. */
    private static final String LINES = "tspan[x], tspan[y], tspan[dy]";

    private static final Pattern NO_PAINT = Pattern.compile("(?i)none|transparent");

    private SvgLabels() {}

    /** Puts each drawing's labels in its place, one to a line. An icon leaves nothing. */
    static void replaceDrawingsIn(Document page) {
        for (Element drawing : page.select("svg").reversed()) {
            drawing.select(SPECIAL_CHOICE).remove();
            drawing.select(FALLBACK).remove();
            drawing.select(NOT_DRAWN).empty();
            drawing.select(LINES).forEach(line -> line.prependText(" "));
            List<Element> labels = drawing.select(LABELS).stream()
                    .filter(label -> label.hasText()
                            && !NO_PAINT.matcher(label.attr("fill")).matches())
                    .toList();
            labels.forEach(label -> drawing.before(new Element("div").appendChildren(label.childNodes())));
            drawing.remove();
        }
    }
}
