package dev.lastro.text.extraction.office;

import dev.lastro.text.extraction.document.Pictures;
import dev.lastro.text.extraction.markup.XmlElement;
import java.util.BitSet;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.poi.util.Units;

/** Tells where white text in a Word file would be seen: on a shade, a page colour, or near a drawing that lies behind the text. */
final class WordBackdrops {

    private static final Set<String> NO_FILL = Set.of("", "auto", "FFFFFF");
    private static final Set<String> NO_PATTERN = Set.of("", "clear", "nil");

    private final WordStyles styles;

    /** By their numbers from 0, between the breaks that the file records. */
    private final BitSet coveredPages = new BitSet();

    private boolean coversEveryPage;
    private boolean coversMargins;
    private int pagesSurveyed;
    private int page;

    WordBackdrops(WordStyles styles) {
        this.styles = styles;
    }

    /** Takes each element of the body as it ends, in a pass of its own, since a drawing may be anchored after its text. */
    boolean survey(XmlElement element) {
        coversEveryPage |= element.is("background") && !NO_FILL.contains(element.attribute("color"));
        if (!element.parent().is("body")) {
            return false;
        }
        int first = pagesSurveyed;
        pagesSurveyed += breaksIn(element);
        if (liesBehindText(element)) {
            coversMargins = true;
            coveredPages.set(first, pagesSurveyed + 1);
        }
        return true;
    }

    /** Whatever floats in a header lies behind the body. A logo is too small to be written on. */
    void surveyHeader(XmlElement header) {
        surveyMargin(header);
        coversEveryPage |= liesBehindText(header)
                || header.find("anchor")
                        .map(drawing -> drawing.child("extent"))
                        .anyMatch(size -> Pictures.mayHoldText(
                                Units.toPoints(size.number("cx", 0)), Units.toPoints(size.number("cy", 0))));
    }

    /** A header or a footer is often written on a band, which is a drawing of any size. */
    void surveyMargin(XmlElement margin) {
        coversMargins |=
                margin.first("drawing").exists() || margin.first("pict").exists();
    }

    /** Takes each block of the body once it has been read. */
    void pass(XmlElement block) {
        page += breaksIn(block);
    }

    boolean isWhiteOnWhite(XmlElement run, XmlElement paragraph) {
        return styles.ofRun(run, paragraph, "color").attribute("val").equalsIgnoreCase("FFFFFF")
                && !mayShowWhite(run, paragraph);
    }

    /** A text box, or a table with a style, can have a fill from many sources, and is taken to have one. */
    private boolean mayShowWhite(XmlElement run, XmlElement paragraph) {
        return coversEveryPage
                || coveredPages.get(page)
                || Stream.of("highlight", "outline", "shadow", "emboss", "imprint", "textOutline", "glow")
                        .anyMatch(effect -> WordStyles.isOn(styles.ofRun(run, paragraph, effect)))
                || isShade(styles.ofRun(run, paragraph, "shd"))
                || isShade(styles.ofParagraph(paragraph, "shd"))
                || Stream.iterate(paragraph, XmlElement::exists, XmlElement::parent)
                        .anyMatch(this::mayBeFilled);
    }

    private boolean mayBeFilled(XmlElement outer) {
        XmlElement properties = outer.child(outer.name() + "Pr");
        return outer.is("txbxContent")
                || (coversMargins && (outer.is("hdr") || outer.is("ftr")))
                || isShade(properties.child("shd"))
                || !properties.child("tblStyle").attribute("val").matches("|TableGrid|TableNormal");
    }

    private static boolean isShade(XmlElement shade) {
        return !NO_FILL.contains(shade.attribute("fill")) || !NO_PATTERN.contains(shade.attribute("val"));
    }

    private static boolean liesBehindText(XmlElement block) {
        return block.find("anchor")
                        .anyMatch(drawing -> drawing.attribute("behindDoc").equals("1"))
                || block.find("pict")
                        .flatMap(XmlElement::children)
                        .anyMatch(shape -> shape.attribute("style").contains("z-index:-"));
    }

    private static int breaksIn(XmlElement block) {
        return (int) (block.find("br")
                        .filter(line -> line.attribute("type").equals("page"))
                        .count()
                + block.find("lastRenderedPageBreak").count());
    }
}
