package dev.lastro.text.extraction.markup;

import dev.lastro.text.extraction.document.ExtractedDocument;
import dev.lastro.text.extraction.document.WhiteText;
import java.util.regex.Pattern;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** Takes out the text that an element's own attributes make white, in a page that can have no other colour behind it. */
final class WhiteHtml {

    private static final String END = "\\s*(?:[;!}]|$)";
    private static final String WHITE = "(?:white|#fff(?:fff)?|rgb\\(\\s*255,\\s*255,\\s*255\\s*\\))";
    private static final Pattern WHITE_VALUE = Pattern.compile("(?i)\\s*" + WHITE + "\\s*");
    private static final Pattern COLOUR = Pattern.compile("(?i)(?<![\\w-])color\\s*:([^;!}]*)");
    private static final Pattern FILL = Pattern.compile("(?i)(?<![\\w-])fill\\s*:([^;!}]*)");
    private static final Pattern PAINTS =
            Pattern.compile("(?i)background(?:-color|-image)?\\s*+:\\s*+(?!(?:none|transparent|" + WHITE + ")" + END
                    + ")|shadow|stroke|highlight");

    /** What may put a colour behind any element. */
    private static final Pattern REACHES_FAR = Pattern.compile(
            "(?i)@import|color-scheme|position\\s*:|grid-(?:area|row|column)|translate|margin[\\w-]*\\s*:[^;]*-[.\\d]");

    private static final Pattern IMPORTANT = Pattern.compile("(?i)!\\s*important");

    private final ExtractedDocument document;

    /** Whether a rule may give the elements inside a white one another colour. */
    private final boolean hasColourRules;

    private WhiteHtml(ExtractedDocument document, boolean hasColourRules) {
        this.document = document;
        this.hasColourRules = hasColourRules;
    }

    static void removeFrom(Document page, ExtractedDocument document) {
        String rules = page.select("style").html();
        String ownStyles = String.join(";", page.select("[style]").eachAttr("style"));
        if (page.selectFirst("link[rel~=(?i)stylesheet], script, meta[name=color-scheme]") != null
                || PAINTS.matcher(rules).find()
                || IMPORTANT.matcher(rules).find()
                || REACHES_FAR.matcher(rules + ownStyles).find()) {
            return;
        }
        WhiteHtml white = new WhiteHtml(document, COLOUR.matcher(rules).find());
        page.select("[style], font[color], svg[fill], svg [fill]").stream()
                .filter(element -> WHITE_VALUE.matcher(colourOf(element)).matches())
                .filter(element -> element.parents().stream().noneMatch(WhiteHtml::isPainted))
                .forEach(white::removeText);
    }

    private void removeText(Element white) {
        if (!isPainted(white)) {
            white.textNodes().forEach(text -> text.text(WhiteText.gapFor(text.getWholeText(), document)));
            white.children().stream()
                    .filter(child -> !hasColourRules
                            && !child.is("a, svg")
                            && colourOf(child).isEmpty())
                    .forEach(this::removeText);
        }
    }

    /** Empty if it sets none. The last declaration counts. A drawing's text has a fill in place of a colour. */
    private static String colourOf(Element element) {
        boolean isDrawn = element.is("svg, g, text, tspan");
        return (isDrawn ? FILL : COLOUR)
                .matcher(element.attr("style"))
                .results()
                .map(declaration -> declaration.group(1))
                .reduce(element.attr(isDrawn ? "fill" : "color"), (earlier, later) -> later);
    }

    private static boolean isPainted(Element element) {
        return element.is(
                        "[background], mark, button, svg:has(rect, circle, ellipse, polygon, polyline, line, path, image, use)")
                || (element.hasAttr("bgcolor")
                        && !WHITE_VALUE.matcher(element.attr("bgcolor")).matches())
                || PAINTS.matcher(element.attr("style")).find();
    }
}
