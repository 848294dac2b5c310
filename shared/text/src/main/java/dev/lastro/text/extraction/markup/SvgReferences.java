package dev.lastro.text.extraction.markup;

import dev.lastro.text.extraction.document.ExtractedDocument;
import dev.lastro.text.extraction.document.Pictures;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** Gives each {@code <use>} a copy of the labels that it draws, which may be defined in any drawing of the page. */
final class SvgReferences {

    /** References to references multiply with each step. */
    private static final int MAX_COPIED_CHARACTERS = 4_000_000;

    private static final String DRAWN_USES = "use:not(defs *, symbol *)";

    private SvgReferences() {}

    static void resolveIn(Document page, ExtractedDocument document) {
        Deque<Element> uses = new ArrayDeque<>(page.select(DRAWN_USES));
        Map<String, Element> labelled = uses.isEmpty() ? Map.of() : labelledParts(page);
        long copied = 0;
        while (!uses.isEmpty() && copied < MAX_COPIED_CHARACTERS) {
            Element use = uses.poll();
            Element target = labelled.get(use.attr(use.hasAttr("href") ? "href" : "xlink:href"));
            if (target != null && !isWithin(use, target.id())) {
                Element copy = target.clone();
                if (copy.nameIs("symbol")) {
                    copy.tagName(copy.hasAttr("viewBox") ? "svg" : "g");
                }
                use.empty().appendChild(copy);
                uses.addAll(copy.select(DRAWN_USES));
                copied += copy.outerHtml().length();
            }
        }
        if (!uses.isEmpty()) {
            Pictures.skipLarge(document);
        }
    }

    /** A part that would draw itself draws nothing. */
    private static boolean isWithin(Element use, String id) {
        return SvgStyle.outwardsFrom(use).anyMatch(outer -> outer.id().equals(id));
    }

    /** By the references to them. */
    private static Map<String, Element> labelledParts(Document page) {
        Map<String, Element> parts = new HashMap<>();
        page.select("svg [id]:is(text, use, :has(text, use))")
                .forEach(part -> parts.putIfAbsent("#" + part.id(), part));
        return parts;
    }
}
