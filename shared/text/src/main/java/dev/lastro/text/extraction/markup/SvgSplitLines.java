package dev.lastro.text.extraction.markup;

import static dev.lastro.text.extraction.markup.SvgStyle.baselineShift;
import static dev.lastro.text.extraction.markup.SvgStyle.fontSize;
import static dev.lastro.text.extraction.markup.SvgStyle.x;
import static dev.lastro.text.extraction.markup.SvgStyle.y;

import java.util.ArrayList;
import java.util.List;
import org.jsoup.nodes.Element;

/** Graphviz makes a label of an exponent, and others of the text on each side of it. */
final class SvgSplitLines {

    /** In font sizes. */
    private static final double WIDEST_DIGIT = 0.75;

    private static final double WIDEST_LETTER = 1;

    private SvgSplitLines() {}

    static void rejoin(Element script) {
        SvgRun run = new SvgRun(script, baselineShift(script));
        if (!run.isScript()) {
            return;
        }
        Element line = script.previousElementSibling();
        if (line == null || !touches(line, script)) {
            line = script.shallowClone().removeAttr("baseline-shift");
            script.before(line);
        }
        List<Element> parts = new ArrayList<>(List.of(script));
        Element after = script.nextElementSibling();
        if (after != null && !after.hasAttr("baseline-shift") && touches(script, after)) {
            parts.add(after);
        }
        run.markAsScript();
        parts.forEach(part -> part.tagName("tspan"));
        line.appendChildren(parts);
    }

    /** The cells of a table's row share a baseline too, but have room between them. */
    private static boolean touches(Element left, Element right) {
        double width = left.wholeText()
                .codePoints()
                .mapToDouble(sign -> Character.isDigit(sign) ? WIDEST_DIGIT : WIDEST_LETTER)
                .sum();
        return left.nameIs("text")
                && right.nameIs("text")
                && y(left) == y(right)
                && x(right) - x(left) <= width * fontSize(left);
    }
}
