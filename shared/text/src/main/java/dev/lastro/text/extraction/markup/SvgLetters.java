package dev.lastro.text.extraction.markup;

import static dev.lastro.text.extraction.markup.SvgStyle.fontSize;
import static dev.lastro.text.extraction.markup.SvgStyle.y;
import static java.util.Comparator.comparingDouble;

import java.text.Bidi;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jsoup.nodes.Element;

/** Matplotlib places each letter of a formula, and writes them font by font. */
final class SvgLetters {

    private SvgLetters() {}

    /** Empty for a label of any other kind, or of several lines. */
    static List<SvgRun> inReadingOrder(Element label) {
        List<Element> parts = label.children();
        if (parts.isEmpty()
                || !label.ownText().isEmpty()
                || !new Bidi(label.text(), Bidi.DIRECTION_LEFT_TO_RIGHT).isLeftToRight()
                || !parts.stream().allMatch(SvgLetters::isOneLetter)) {
            return List.of();
        }
        Element body = Collections.max(
                parts, comparingDouble(part -> StringUtils.isAlphanumeric(part.text()) ? fontSize(part) : 0));
        double size = fontSize(body);
        boolean hasTwoLines = parts.stream()
                .anyMatch(part -> fontSize(part) == size && !SvgRun.isWithinALine(-Math.abs(y(part) - y(body)) / size));
        return hasTwoLines
                ? List.of()
                : unstacked(parts.stream()
                        .sorted(comparingDouble(SvgStyle::x))
                        .map(part -> new SvgRun(part, fontSize(part) < size ? (y(body) - y(part)) / size : 0))
                        .toList());
    }

    private static boolean isOneLetter(Element part) {
        return part.is("[x][y]") && part.wholeText().codePoints().count() == 1;
    }

    /** Where scripts stand over one another, the upper one is read whole, and then the lower. */
    private static List<SvgRun> unstacked(List<SvgRun> letters) {
        List<SvgRun> inOrder = new ArrayList<>();
        List<SvgRun> lowered = new ArrayList<>();
        for (SvgRun letter : letters) {
            if (!letter.isScript()) {
                inOrder.addAll(lowered);
                lowered.clear();
            }
            (letter.isScript() && letter.height() < 0 ? lowered : inOrder).add(letter);
        }
        inOrder.addAll(lowered);
        return inOrder;
    }
}
