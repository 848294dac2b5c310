package dev.lastro.text.extraction.office;

import dev.lastro.text.extraction.markup.XmlElement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.poi.ss.util.CellRangeAddress;

/** The cells of OpenDocument sheets that lie under a conditional format. */
final class OpenDocumentConditions {

    private static final Pattern QUOTED_SHEET = Pattern.compile("'[^']*+'");
    private static final Pattern SHEET = Pattern.compile("(?<![^ :])[^ :.]*+\\.|\\$");
    private static final Pattern RANGE = Pattern.compile("[A-Z]{1,3}[1-9]\\d{0,8}(?::[A-Z]{1,3}[1-9]\\d{0,8})?");

    private final Map<String, List<CellRangeAddress>> bySheet = new HashMap<>();

    /** A format stands in its sheet, and has ranges such as {@code 'Q1 prices'.B2:'Q1 prices'.B9}. */
    void survey(XmlElement element) {
        if (element.is("conditional-format")) {
            String ranges = QUOTED_SHEET
                    .matcher(element.attribute("target-range-address"))
                    .replaceAll("");
            RANGE.matcher(SHEET.matcher(ranges).replaceAll(""))
                    .results()
                    .map(range -> CellRangeAddress.valueOf(range.group()))
                    .forEach(bySheet.computeIfAbsent(
                            element.parent().parent().attribute("name"), any -> new ArrayList<>())::add);
        }
    }

    boolean covers(OpenDocumentCell cell) {
        return bySheet.getOrDefault(cell.row().table(), List.of()).stream().anyMatch(cell.range()::intersects);
    }
}
