package dev.lastro.text.extraction.office;

import dev.lastro.text.extraction.markup.XmlElement;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The headers and footers that the sections of a Word file of 2007 or later show. */
final class DocxMargins {

    private final OfficePart main;
    private final WordMargins<String> headerIds;
    private final WordMargins<String> footerIds;

    DocxMargins(OfficePart main) throws IOException {
        boolean evenPagesDiffer = WordStyles.isOn(main.related("settings").xml().first("evenAndOddHeaders"));
        this.main = main;
        this.headerIds = new WordMargins<>(evenPagesDiffer);
        this.footerIds = new WordMargins<>(evenPagesDiffer);
    }

    /** To be given every element of the body as it ends. */
    void survey(XmlElement element) {
        switch (element.name()) {
            case "headerReference" -> headerIds.define(pagesOf(element), element.attribute("id"));
            case "footerReference" -> footerIds.define(pagesOf(element), element.attribute("id"));
            case "sectPr" -> {
                boolean firstPageDiffers = WordStyles.isOn(element.child("titlePg"));
                headerIds.endSection(firstPageDiffers);
                footerIds.endSection(firstPageDiffers);
            }
            default -> {}
        }
    }

    List<XmlElement> headers() throws IOException {
        return read(headerIds);
    }

    List<XmlElement> footers() throws IOException {
        return read(footerIds);
    }

    private List<XmlElement> read(WordMargins<String> ids) throws IOException {
        List<XmlElement> margins = new ArrayList<>();
        for (String id : ids.shown()) {
            for (OfficePart part : main.withId(id)) {
                margins.add(part.xml());
            }
        }
        return margins;
    }

    private static WordMargins.Pages pagesOf(XmlElement reference) {
        return switch (reference.attribute("type")) {
            case "first" -> WordMargins.Pages.FIRST;
            case "even" -> WordMargins.Pages.EVEN;
            default -> WordMargins.Pages.DEFAULT;
        };
    }
}
