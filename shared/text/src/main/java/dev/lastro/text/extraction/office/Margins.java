package dev.lastro.text.extraction.office;

import dev.lastro.text.extraction.document.ExtractedDocument;
import java.util.List;
import java.util.regex.Pattern;

/** The headers and footers of a text document. */
final class Margins {

    private static final Pattern PAGE_NUMBER =
            Pattern.compile("(?im)^\\W*(?:(?:page|página|pág)\\W*)?\\d*(?: ?(?:of|de|/) ?\\d*)?\\W*$");

    private Margins() {}

    /** A letterhead is read once, and not for each section or page. A page's number is not read. */
    static void addOnce(List<String> texts, ExtractedDocument document) {
        texts.stream()
                .map(text -> PAGE_NUMBER.matcher(text).replaceAll("").strip())
                .distinct()
                .forEach(document::paragraph);
    }
}
