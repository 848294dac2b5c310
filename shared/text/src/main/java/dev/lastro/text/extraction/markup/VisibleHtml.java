package dev.lastro.text.extraction.markup;

import dev.lastro.text.extraction.document.ExtractedDocument;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;

/** Takes out of a page what its reader does not see, and what is the site's and not the page's own. */
final class VisibleHtml {

    private static final String NEVER_TEXT =
            "script, style, template, noscript, select, datalist, iframe, object, audio, video, canvas, rt, rp, annotation, annotation-xml, dialog:not([open])";
    private static final String HIDDEN =
            "[hidden]:not([hidden=until-found]), .sr-only, .visually-hidden, .hidden:not([class*=:]), .d-none:not([class~=\\bd-\\w\\w-])";

    private static final Pattern HIDING = Pattern.compile(
            "(?i)(?<![\\w-])(?:display\\s*:\\s*none|visibility\\s*:\\s*hidden|left\\s*:\\s*-\\d{4}|(?:font-size|opacity)\\s*:\\s*0(?:p[xt])?\\s*(?:[;!]|$))");
    private static final Pattern SHOWING = Pattern.compile("(?i)(?<![\\w-])display\\s*+:\\s*+(?!none)");
    private static final Pattern RULE = Pattern.compile("([^{};]++)\\{([^{}]*+)}");
    private static final Pattern NOT_FOR_A_WIDE_SCREEN = Pattern.compile(
            "(?s)/\\*.*?(?:\\*/|\\z)|@(?!media[^{]*min-width|media screen\\s*\\{|layer)[^{};]*+\\{(?:[^{}]++|\\{[^{}]*+})*+}");
    private static final Pattern STYLING = Pattern.compile("line-through|display\\s*:\\s*(?:flex|grid|table-row)");
    private static final Pattern LAST_CLASS =
            Pattern.compile("(?<![^\\s>+~,])\\w*+([.#](?:[\\w-]|\\\\.)++)[^\\s,]*+\\s*+(?=,|$)");

    /** Each rule is tried on the whole page. */
    private static final int MAX_RULES = 500;

    private VisibleHtml() {}

    /** Changes the page, and returns the element that has its content. */
    static Element of(Document page, ExtractedDocument document) {
        Set<Element> hidden = Collections.newSetFromMap(new IdentityHashMap<>());
        hidden.addAll(page.select(HIDDEN));
        page.select("style:not([media=print])").forEach(sheet -> applyRules(sheet.data(), page, hidden));
        page.select("[style]").forEach(element -> applyStyle(element.attr("style"), List.of(element), hidden));
        // A tab is a click away, and a page that hides all of itself is waiting for its script.
        hidden.removeAll(page.select("html, body, [role=tabpanel], [role=region][aria-labelledby]"));
        SvgLabels.keepOnlyThoseIn(page, hidden, document);
        keepCellsInPlace(page, hidden);
        hidden.forEach(Element::remove);
        page.body().select(NEVER_TEXT).remove();
        SiteNavigation.removeFrom(page);
        return page.body();
    }

    private static void applyRules(String sheet, Document page, Set<Element> hidden) {
        RULE.matcher(NOT_FOR_A_WIDE_SCREEN.matcher(sheet).replaceAll(""))
                .results()
                .filter(rule -> BaselineShift.of(rule.group(2)) != 0
                        || Stream.of(HIDING, SHOWING, STYLING)
                                .anyMatch(kind -> kind.matcher(rule.group(2)).find()))
                .limit(MAX_RULES)
                .forEach(rule -> applyRule(rule.group(1), rule.group(2), page, hidden));
    }

    private static void applyRule(String selector, String style, Document page, Set<Element> hidden) {
        if (HIDING.matcher(style).find()) {
            applyStyle(style, matching(selector, page), hidden);
            return;
        }
        int shift = BaselineShift.of(style);
        if (shift != 0) {
            copy(BaselineShift.declaring(shift > 0), matching(selector, page));
        }
        if (STYLING.matcher(style).find()) {
            copy(style, matching(selector, page));
        }
        // What shows in some state, as an answer that has been clicked, is for reading.
        LAST_CLASS
                .matcher(selector)
                .results()
                .forEach(last -> applyStyle(style, matching(last.group(1), page), hidden));
    }

    private static void copy(String style, List<Element> elements) {
        elements.forEach(element -> element.attr("style", style + ";" + element.attr("style")));
    }

    private static void applyStyle(String style, List<Element> elements, Set<Element> hidden) {
        if (HIDING.matcher(style).find()) {
            // A size of zero on a container is how mail and menus close the gaps between their parts.
            elements.stream()
                    .filter(element ->
                            !style.contains("font-size") || style.contains("none") || element.childrenSize() == 0)
                    .forEach(hidden::add);
        } else if (SHOWING.matcher(style).find()) {
            elements.stream().filter(element -> !element.hasAttr("hidden")).forEach(hidden::remove);
        }
    }

    /** A cell may be only a picture of a tick, with its word for those who cannot see it. */
    private static void keepCellsInPlace(Document page, Set<Element> hidden) {
        page.select("td:has(svg, [aria-label], .sr-only, .visually-hidden)").stream()
                .filter(cell -> cell.text()
                        .equals(cell.select(".sr-only, .visually-hidden").text()))
                .forEach(cell -> cell.text(
                        cell.hasText()
                                ? cell.text()
                                : cell.select("[aria-label]").attr("aria-label")));
        page.select("td[style*=visibility]").stream().filter(hidden::remove).forEach(Element::empty);
        page.select("select:has(option[selected])")
                .forEach(list -> list.before(
                        new TextNode(" " + list.select("option[selected]").text() + " ")));
    }

    private static List<Element> matching(String selector, Document page) {
        try {
            return page.select(selector);
        } catch (IllegalArgumentException | IllegalStateException aboutHoveringOrTheLike) {
            return List.of();
        }
    }
}
