package dev.lastro.text.extraction.office;

import dev.lastro.text.extraction.markup.XmlElement;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.poi.ss.usermodel.BuiltinFormats;

/** The number format, the font and the fill of each cell style in an Excel file of 2007 or later. */
final class XlsxStyles {

    private static final String WHITE = "FFFFFF";

    /** In the standard palette. */
    private static final Set<Integer> WHITE_INDEXES = Set.of(1, 9);

    private final Map<Integer, String> codes = new HashMap<>();
    private final Map<Integer, FormatCode> formats = new HashMap<>();
    private final int[] formatOfStyle;
    private final boolean countsFrom1904;
    private final List<SheetCells.Look> looks;
    private final List<XmlElement> palette;
    private final boolean themeStartsWithWhite;

    XlsxStyles(XmlElement styles, XmlElement theme, boolean countsFrom1904) {
        this.countsFrom1904 = countsFrom1904;
        XmlElement light = theme.first("lt1");
        this.themeStartsWithWhite = light.child("sysClr").attribute("val").equals("window")
                || light.child("srgbClr").attribute("val").equalsIgnoreCase(WHITE);
        this.palette = styles.first("indexedColors").children().toList();
        styles.first("numFmts")
                .children()
                .forEach(format -> codes.put(format.number("numFmtId", 0), format.attribute("formatCode")));
        List<XmlElement> cellStyles = styles.first("cellXfs").children().toList();
        List<XmlElement> fonts = styles.first("fonts").children().toList();
        List<XmlElement> fills = styles.first("fills").children().toList();
        this.formatOfStyle = cellStyles.stream()
                .mapToInt(style -> style.number("numFmtId", 0))
                .toArray();
        this.looks = cellStyles.stream()
                .map(style -> lookOf(at(fonts, style.number("fontId", 0)), at(fills, style.number("fillId", 0))))
                .toList();
    }

    FormatCode format(int style) {
        return formats.computeIfAbsent(
                style < formatOfStyle.length ? formatOfStyle[style] : 0,
                id -> new FormatCode(id, codes.getOrDefault(id, BuiltinFormats.getBuiltinFormat(id)), countsFrom1904));
    }

    SheetCells.Look look(int style) {
        return style < looks.size() ? looks.get(style) : lookOf(XmlElement.none(), XmlElement.none());
    }

    boolean isWhite(XmlElement colour) {
        return !colour.attribute("tint").startsWith("-")
                && (isWhiteRgb(colour)
                        || (themeStartsWithWhite && colour.attribute("theme").equals("0"))
                        || isWhiteInPalette(colour.number("indexed", -1)));
    }

    private boolean isWhiteInPalette(int index) {
        return palette.isEmpty() ? WHITE_INDEXES.contains(index) : isWhiteRgb(at(palette, index));
    }

    private static boolean isWhiteRgb(XmlElement colour) {
        return colour.attribute("rgb").toUpperCase(Locale.ROOT).endsWith(WHITE);
    }

    private SheetCells.Look lookOf(XmlElement font, XmlElement fill) {
        XmlElement pattern = fill.child("patternFill");
        boolean isFilled = switch (pattern.attribute("patternType")) {
            case "", "none" -> fill.child("gradientFill").exists();
            case "solid" -> !isWhite(pattern.child("fgColor"));
            default -> true;
        };
        return new SheetCells.Look(WordStyles.isOn(font.child("strike")), isWhite(font.child("color")), isFilled);
    }

    private static XmlElement at(List<XmlElement> list, int index) {
        return index >= 0 && index < list.size() ? list.get(index) : XmlElement.none();
    }
}
