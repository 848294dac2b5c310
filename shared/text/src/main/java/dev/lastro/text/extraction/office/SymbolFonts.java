package dev.lastro.text.extraction.office;

import java.util.Map;
import java.util.stream.Collectors;
import org.apache.poi.util.StringUtil;

/** Word keeps a sign of the fonts Symbol and Wingdings by its place in that font, which is no character. */
final class SymbolFonts {

    private static final int PRIVATE_PAGE = 0xF000;

    /** Its ticks, crosses and boxes. The rest is ornament. */
    private static final Map<Integer, String> WINGDINGS =
            Map.of(0xFC, "✓", 0xFB, "✗", 0xFE, "☑", 0xFD, "☒", 0x78, "☒", 0xA8, "☐", 0x6F, "☐", 0xE0, "→");

    private SymbolFonts() {}

    static String decode(String text, String font) {
        if (!font.equals("Symbol") && !font.equals("Wingdings")) {
            return text;
        }
        return text.chars()
                .map(unit -> unit & ~PRIVATE_PAGE)
                .mapToObj(place -> font.equals("Symbol")
                        ? StringUtil.mapMsCodepointString(Character.toString(PRIVATE_PAGE | place))
                        : WINGDINGS.getOrDefault(place, " "))
                .collect(Collectors.joining());
    }
}
