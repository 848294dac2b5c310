package dev.lastro.text.extraction.office;

import dev.lastro.text.extraction.document.ExtractedDocument;
import java.util.List;
import java.util.regex.Pattern;

/** The headers and footers of a text document. */
final class Margins {

    /** A number that stands alone and has over two digits may be a year or a telephone's. */
    private static final Pattern PAGE_NUMBER = Pattern.compile("""
            (?imUx) ^ [\\W&&[^\\p{Sc}%]]*
            (?: (?: (?:page|p[aá]gina|p[aá]g) \\W* \\d{0,4}
                  | (?:folha|seite|side|sida|sivu|strona|strana|stránka|sayfa|страница|стр) \\W* \\d{1,3} )
                (?: \\h? (?:of|de|von|sur|di|din|van|af|av|z|из|/) \\h? \\d{0,4} )?
              | \\d{0,2} (?: \\h? (?:of|de|/) \\h? \\d{0,3} )? )
            [\\W&&[^\\p{Sc}%]]* $""");

    private Margins() {}

    /** A letterhead is read once, and not for each section or page. A page's number is not read. */
    static void addOnce(List<String> texts, ExtractedDocument document) {
        texts.stream()
                .map(text -> PAGE_NUMBER.matcher(text).replaceAll("").strip())
                .distinct()
                .forEach(document::paragraph);
    }
}
