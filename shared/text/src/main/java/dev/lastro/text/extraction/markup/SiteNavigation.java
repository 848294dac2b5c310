package dev.lastro.text.extraction.markup;

import java.util.List;
import java.util.regex.Pattern;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;

/** Takes out of a page what is the site's and not the page's own: menus, headers, footers, sidebars and cookie notices. */
final class SiteNavigation {

    private static final String NAVIGATION =
            "nav, [role=navigation], [role=search], [role=contentinfo], [role=menubar], a.headerlink, .mw-editsection";
    private static final String CONTENT = "main, [role=main], article, section, blockquote, figure";
    private static final String LANDMARKS =
            "header, aside:not([role=note]), form, dialog, [role=banner], [role=complementary], [role=dialog], [role=toolbar]";

    private static final String MENUS = "nav|navbar|navigation|menu|breadcrumbs?|sidebar|footer";
    private static final Pattern MENU_NAME = anyWordOf(MENUS);
    private static final Pattern SITE_NAME = anyWordOf(
            MENUS
                    + "|(?<!(?:page|entry|post|article|content)[-_ ])header|cabecalho|rodape|toc|cookies?|cookiebot|cc|consent|gdpr|lgpd|popup|modal|newsletter");
    private static final Pattern CAMEL_CASE = Pattern.compile("(?<=[a-z])(?=[A-Z])");
    private static final Pattern SEVERAL_WORDS = Pattern.compile("(?:\\S++ ){3}\\S");
    private static final Pattern SENTENCE_END = Pattern.compile("[.!?。](?:\\s|$)");

    private SiteNavigation() {}

    static void removeFrom(Document page) {
        if (!page.select("nav").text().equals(page.body().text())) {
            removeMenus(page.body());
        }
        List<Element> mains = page.select("main, [role=main]").stream()
                .filter(Element::hasText)
                .toList();
        if (mains.size() == 1) {
            keepOnlyProseAround(mains.getFirst(), page.body());
        }
    }

    private static void removeMenus(Element body) {
        body.select(NAVIGATION).remove();
        body.select("header, [role=banner], footer").stream()
                .filter(part -> part.closest(CONTENT) == null && (part.nameIs("footer") || isMostlyLinks(part)))
                .filter(part -> part.selectFirst("h1") == null)
                .forEach(Element::remove);
        body.select("div, ul, aside, td").stream()
                .filter(part -> isNamed(part, MENU_NAME))
                .filter(part -> isMostlyLinks(part) && part.selectFirst("h1, main") == null)
                .forEach(Element::remove);
    }

    /** Pages put notices, terms and their title outside {@code main} too. The top heading there is more often the site's name. */
    private static void keepOnlyProseAround(Element main, Element body) {
        Element title = body.selectFirst("h1");
        if (title != null
                && main.selectFirst("h1, h2") == null
                && !main.parents().contains(title)) {
            main.prependChild(title);
        }
        for (Element inner = main; inner.parent() != null && inner.parents().contains(body); inner = inner.parent()) {
            inner.parent().textNodes().stream()
                    .filter(text -> !hasSentence(text.text()))
                    .forEach(TextNode::remove);
            for (Element part : inner.siblingElements()) {
                part.stream().filter(SiteNavigation::isTheSites).toList().forEach(Element::remove);
                if (isMostlyLinks(part) || !isProse(part)) {
                    part.remove();
                }
            }
        }
    }

    private static boolean isTheSites(Element part) {
        return part.closest("article, section") == null && (part.is(LANDMARKS) || isNamed(part, SITE_NAME));
    }

    private static boolean isProse(Element part) {
        return part.selectFirst("p, table, pre, h2, h3, dl, li:not(:has(a, button))") != null
                || hasSentence(part.text())
                || (part.selectFirst("a, button, input, select") == null
                        && SEVERAL_WORDS.matcher(part.text()).lookingAt());
    }

    private static boolean hasSentence(String text) {
        return SENTENCE_END.matcher(text).find();
    }

    private static boolean isMostlyLinks(Element part) {
        return 2 * part.select("a[href]").text().length() > part.text().length();
    }

    private static boolean isNamed(Element part, Pattern name) {
        return name.matcher(
                        CAMEL_CASE.matcher(part.id() + " " + part.className()).replaceAll(" "))
                .find();
    }

    private static Pattern anyWordOf(String words) {
        return Pattern.compile("(?i)(?<![a-z])(?:" + words + ")(?![a-z])");
    }
}
