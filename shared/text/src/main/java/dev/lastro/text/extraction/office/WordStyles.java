package dev.lastro.text.extraction.office;

import dev.lastro.text.extraction.markup.XmlElement;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds a paragraph's or a run's properties, which it has itself or from a chain of styles. */
final class WordStyles {

    private static final Pattern HEADING = Pattern.compile("(?i)heading ?([1-9])");
    private static final Set<String> OFF = Set.of("0", "false", "off");

    private static final int BODY_TEXT_LEVEL = 9;

    private final StyleSheet byId =
            new StyleSheet(style -> style.child("basedOn").attribute("val"));

    WordStyles(XmlElement styles) {
        styles.find("style").forEach(style -> byId.add(style.attribute("styleId"), style));
    }

    /** From a style's name, which is English in every language of Word. 0 for a style that is no heading. */
    static int headingLevel(String styleName) {
        Matcher heading = HEADING.matcher(styleName);
        return heading.matches() ? Integer.parseInt(heading.group(1)) : 0;
    }

    int headingLevel(XmlElement paragraph) {
        int named = headingLevel(styleName(paragraph));
        int outline = ofParagraph(paragraph, "outlineLvl").number("val", BODY_TEXT_LEVEL);
        return named > 0 || outline >= BODY_TEXT_LEVEL ? named : outline + 1;
    }

    String styleName(XmlElement paragraph) {
        String id = styleOf(paragraph);
        return byId.get(id).exists() ? byId.get(id).child("name").attribute("val") : id;
    }

    XmlElement ofParagraph(XmlElement paragraph, String property) {
        return firstWith(property, Stream.concat(Stream.of(paragraph), byId.chain(styleOf(paragraph))), "pPr");
    }

    XmlElement ofRun(XmlElement run, XmlElement paragraph, String property) {
        Stream<XmlElement> styles = Stream.concat(
                byId.chain(run.child("rPr").child("rStyle").attribute("val")), byId.chain(styleOf(paragraph)));
        return firstWith(property, Stream.concat(Stream.of(run), styles), "rPr");
    }

    static boolean isOn(XmlElement property) {
        return property.exists() && !OFF.contains(property.attribute("val"));
    }

    private static String styleOf(XmlElement paragraph) {
        return paragraph.child("pPr").child("pStyle").attribute("val");
    }

    private static XmlElement firstWith(String property, Stream<XmlElement> holders, String group) {
        return holders.map(holder -> holder.child(group).child(property))
                .filter(XmlElement::exists)
                .findFirst()
                .orElseGet(XmlElement::none);
    }
}
