package dev.lastro.text.extraction.markup;

import static dev.lastro.text.extraction.markup.SvgStyle.baselineShift;
import static dev.lastro.text.extraction.markup.SvgStyle.fontSize;
import static dev.lastro.text.extraction.markup.SvgStyle.number;
import static dev.lastro.text.extraction.markup.SvgStyle.y;

import java.util.ArrayList;
import java.util.List;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;

/** Turns the positions of a label's parts into the spaces, exponents and subscripts that a reader sees. */
final class SvgTypesetting {

    private SvgTypesetting() {}

    static void applyTo(Element drawing) {
        drawing.select("text").forEach(SvgTypesetting::typeset);
        drawing.select("text[baseline-shift]").forEach(SvgSplitLines::rejoin);
    }

    private static void typeset(Element label) {
        List<SvgRun> letters = SvgLetters.inReadingOrder(label);
        if (letters.isEmpty()) {
            markScripts(follow(label));
        } else {
            label.empty().appendChildren(letters.stream().map(SvgRun::part).toList());
            markScripts(letters);
        }
    }

    /** Follows the pen from part to part, and puts a space wherever it jumps without starting or ending a script. */
    private static List<SvgRun> follow(Element label) {
        List<SvgRun> placed = new ArrayList<>();
        double size = fontSize(label);
        double height = 0;
        boolean hasBegun = !label.ownText().isEmpty();
        for (Element part : label.select("tspan")) {
            double moved = height - drop(part) / size;
            boolean isOnItsLine = hasBegun
                    && !part.is("[x], [y]")
                    && (Math.abs(height) > SvgRun.LEAST_SHIFT || moved == height || fontSize(part) < size)
                    && SvgRun.isWithinALine(moved);
            if (!isOnItsLine && part.is("[x], [y], [dy]") && baselineShift(part) == 0) {
                setApart(part);
            }
            height = isOnItsLine ? moved : 0;
            hasBegun |= !part.ownText().isEmpty();
            placed.add(new SvgRun(part, baselineShift(part) == 0 ? height : baselineShift(part)));
        }
        return placed;
    }

    /** Not if it is the next letter of a word. */
    private static void setApart(Element part) {
        Element before = part.previousElementSibling();
        if (before == null || part.wholeText().length() != 1 || y(part) != y(before)) {
            part.before(new TextNode(" "));
        } else if (part.previousSibling() instanceof TextNode indent && indent.isBlank()) {
            indent.remove();
        }
    }

    /** A script's own script gets a sign, so that two to the third in an exponent is not 23. */
    private static void markScripts(List<SvgRun> parts) {
        for (int i = 0; i < parts.size(); i++) {
            SvgRun next = parts.get(i);
            if (next.isScript()) {
                next.markAsScript();
                SvgRun last = parts.get(Math.max(0, i - 1));
                double step = next.height() - last.height();
                if (last.isScript() && last.height() * next.height() > 0 && Math.abs(step) > SvgRun.LEAST_SHIFT) {
                    String sign = step > 0 ? "^" : "_";
                    next.part().prependText(fontSize(next.part()) < fontSize(last.part()) ? sign : " ");
                }
            }
        }
    }

    private static double drop(Element part) {
        double length = number(part.attr("dy"));
        if (Double.isNaN(length)) {
            return 0;
        }
        return part.attr("dy").endsWith("em") ? length * fontSize(part) : length;
    }
}
