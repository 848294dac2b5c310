package dev.lastro.text.extraction.markup;

import static dev.lastro.text.extraction.markup.SvgStyle.fontSize;
import static dev.lastro.text.extraction.markup.SvgStyle.number;
import static dev.lastro.text.extraction.markup.SvgStyle.own;
import static java.util.Comparator.comparingDouble;
import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.List;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;

/** Turns the positions of a label's parts into the spaces, exponents and subscripts that a reader sees. */
final class SvgTypesetting {

    private static final String ALIGN = "vertical-align";
    private static final String RAISED = "super";
    private static final String LOWERED = "sub";

    private SvgTypesetting() {}

    static void applyTo(Element drawing) {
        drawing.select("text").forEach(SvgTypesetting::typeset);
        drawing.select("text[baseline-shift]").forEach(SvgTypesetting::joinItsLine);
    }

    private static void typeset(Element label) {
        if (isOneLineOfLetters(label)) {
            spell(label);
        } else {
            label.select("tspan").forEach(SvgTypesetting::place);
        }
    }

    private static boolean isOneLineOfLetters(Element label) {
        List<Element> parts = label.children();
        return !parts.isEmpty()
                && label.ownText().isEmpty()
                && parts.stream()
                        .allMatch(part -> part.wholeText().codePoints().count() == 1
                                && part.hasAttr("x")
                                && Math.abs(y(part) - y(parts.getFirst())) < fontSize(part));
    }

    /** Matplotlib places each letter of a formula, and writes the small ones after the rest. */
    private static void spell(Element label) {
        List<Element> letters = label.children();
        Element largest = Collections.max(letters, comparingDouble(SvgStyle::fontSize));
        List<Element> small = letters.stream()
                .filter(letter -> fontSize(letter) < fontSize(largest))
                .toList();
        small.forEach(letter -> shift(letter, y(largest) - y(letter)));
        List<Element> inOrder = small.isEmpty()
                ? letters
                : letters.stream()
                        .sorted(comparingDouble(letter -> number(letter.attr("x"))))
                        .toList();
        label.empty().appendChildren(inOrder);
    }

    /** A part with a position of its own is another word, unless it only leaves the baseline or returns to it. */
    private static void place(Element part) {
        Element before = part.previousElementSibling();
        boolean goesOn = !part.is("[x], [y]");
        boolean spellsAWord = before != null && part.wholeText().length() == 1 && y(part) == y(before);
        shift(part, baselineShift(part));
        if (goesOn && fontSize(part) < fontSize(requireNonNull(part.parent()))) {
            shift(part, -number(part.attr("dy")));
        }
        if (spellsAWord) {
            if (part.previousSibling() instanceof TextNode indent && indent.isBlank()) {
                indent.remove();
            }
        } else if (!isShifted(part) && (!goesOn || (part.hasAttr("dy") && (before == null || !isShifted(before))))) {
            part.before(new TextNode(" "));
        }
    }

    /** Graphviz makes a label of an exponent, and others of the text on each side of it. */
    private static void joinItsLine(Element script) {
        shift(script, baselineShift(script));
        Element line = script.previousElementSibling();
        Element rest = script.nextElementSibling();
        if (isShifted(script) && line != null && line.nameIs("text") && y(line) == y(script)) {
            line.appendChild(script.tagName("tspan"));
            if (rest != null && rest.is("text:not([baseline-shift])") && y(rest) == y(line)) {
                line.appendChild(rest.tagName("tspan"));
            }
        }
    }

    private static double baselineShift(Element part) {
        String shift = own(part, "baseline-shift");
        return switch (shift) {
            case RAISED -> 1;
            case LOWERED -> -1;
            default -> number(shift);
        };
    }

    private static void shift(Element part, double upwards) {
        if (Math.abs(upwards) > 0) {
            part.attr("style", part.attr("style") + ";" + ALIGN + ":" + (upwards > 0 ? RAISED : LOWERED));
        }
    }

    private static boolean isShifted(Element part) {
        return !own(part, ALIGN).isEmpty();
    }

    /** NaN if it has none, which equals no other. */
    private static double y(Element part) {
        return number(part.attr("y"));
    }
}
