package dev.lastro.text.extraction.office;

import dev.lastro.text.extraction.markup.XmlElement;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.poi.ss.usermodel.BuiltinFormats;
import org.jspecify.annotations.Nullable;

/** The number format, the font and the fill of each cell style in an Excel file of 2007 or later. */
final class XlsxStyles {

    private static final String WHITE = "FFFFFF";

    /** In the standard palette. */
    private static final Set<Integer> WHITE_INDEXES = Set.of(1, 9);

    private final Map<Integer, String> formats = new HashMap<>();
    private final int[] formatOfStyle;
    private final List<SheetCells.Look> looks;
    private final List<XmlElement> palette;
    private final boolean themeStartsWithWhite;

    XlsxStyles(XmlElement styles, XmlElement theme) {
        XmlElement light = theme.first("lt1");
        this.themeStartsWithWhite = light.child("sysClr").attribute("val").equals("window")
                || light.child("srgbClr").attribute("val").equalsIgnoreCase(WHITE);
        this.palette = styles.first("indexedColors").children().toList();
        styles.first("numFmts")
                .children()
                .forEach(format -> formats.put(format.number("numFmtId", 0), format.attribute("formatCode")));
        List<XmlElement> cellStyles = styles.first("cellXfs").children().toList();
        List<XmlElement> fonts = styles.first("fonts").children().toList();
        List<XmlElement> fills = styles.first("fills").children().toList();
        this.formatOfStyle = cellStyles.stream()
                .mapToInt(style -> style.number("numFmtId", 0))
                .toArray();
        this.looks = IntStream.range(0, cellStyles.size())
                .mapToObj(style -> lookOf(
                        at(fonts, cellStyles.get(style).number("fontId", 0)),
                        at(fills, cellStyles.get(style).number("fillId", 0)),
                        format(style)))
                .toList();
    }

    int formatId(int style) {
        return style < formatOfStyle.length ? formatOfStyle[style] : 0;
    }

    @Nullable
    String format(int style) {
        return formats.getOrDefault(formatId(style), BuiltinFormats.getBuiltinFormat(formatId(style)));
    }

    SheetCells.Look look(int style) {
        return style < looks.size() ? looks.get(style) : lookOf(XmlElement.none(), XmlElement.none(), null);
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

    private SheetCells.Look lookOf(XmlElement font, XmlElement fill, @Nullable String format) {
        XmlElement pattern = fill.child("patternFill");
        boolean isFilled = switch (pattern.attribute("patternType")) {
            case "", "none" -> fill.child("gradientFill").exists();
            case "solid" -> !isWhite(pattern.child("fgColor"));
            default -> true;
        };
        return new SheetCells.Look(
                WordStyles.isOn(font.child("strike")),
                isWhite(font.child("color")),
                isFilled,
                CellValues.setsColour(format));
    }

    private static XmlElement at(List<XmlElement> list, int index) {
        return index >= 0 && index < list.size() ? list.get(index) : XmlElement.none();
    }
}
