package dev.lastro.text.extraction.office;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.poi.ss.format.CellFormat;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.ss.usermodel.DateUtil;
import org.jspecify.annotations.Nullable;

/** Shows a sheet's numbers in their cells' formats, but the same on every machine, and its dates as in ISO 8601. */
final class CellValues {

    /** Quoted words, escaped signs, colours and locales. */
    private static final Pattern LITERALS = Pattern.compile("\"[^\"]*\"|\\\\.|\\[[^]]*]|am/pm|a/p");

    private static final Pattern DURATION = Pattern.compile("(?i)\\[(?:h+|m+|s+)]|^m+:s");

    private static final Pattern COLOUR = Pattern.compile("(?i)\\[(?:black|blue|cyan|green|magenta|red|yellow|color)");

    /** As many digits as Excel keeps. */
    private static final MathContext PRECISION = new MathContext(15);

    private final DataFormatter formatter = new DataFormatter(Locale.US);
    private final boolean countsFrom1904;

    CellValues(boolean countsFrom1904) {
        this.countsFrom1904 = countsFrom1904;
    }

    static boolean setsColour(@Nullable String format) {
        return format != null && COLOUR.matcher(format).find();
    }

    String format(double value, int formatId, @Nullable String format) {
        String pattern = requireNonNullElse(format, "General");
        if ((DateUtil.isADateFormat(formatId, pattern) || isRegionalDate(formatId))
                && !DURATION.matcher(pattern).find()) {
            LocalDateTime time = DateUtil.getLocalDateTime(value, countsFrom1904, true);
            if (time != null) {
                return time.format(DateTimeFormatter.ofPattern(isoPattern(pattern), Locale.ROOT));
            }
        }
        if (pattern.replace(";", "").isEmpty()) {
            return "";
        }
        // The formatter takes a quoted per cent sign for the real one, and misreads sections for zero.
        if (!DURATION.matcher(pattern).find() && (pattern.contains("\"") || pattern.contains("\\%"))) {
            return CellFormat.getInstance(Locale.US, pattern.replace(";;", ";\" \";"))
                    .apply(value)
                    .text;
        }
        // Excel would show a long code such as an EAN as 7.89E+12.
        return pattern.equalsIgnoreCase("General") || pattern.equals("@") || pattern.startsWith("reserved")
                ? BigDecimal.valueOf(value)
                        .round(PRECISION)
                        .stripTrailingZeros()
                        .toPlainString()
                : formatter.formatRawCellContents(value, formatId, pattern, countsFrom1904);
    }

    /** The built-in formats of Chinese, Japanese and Korean, which POI does not know. */
    private static boolean isRegionalDate(int formatId) {
        return (formatId >= 27 && formatId <= 31) || formatId == 36 || (formatId >= 50 && formatId <= 58);
    }

    private static String isoPattern(String format) {
        String parts = LITERALS.matcher(format.toLowerCase(Locale.ROOT).replaceFirst("^(?:reserved|general).*", "ymd"))
                .replaceAll("");
        boolean hasTime = parts.contains("h") || parts.contains("s");
        String time = !hasTime ? "" : parts.contains("s") ? "HH:mm:ss" : "HH:mm";
        String date = parts.contains("d") ? "uuuu-MM-dd" : hasTime ? "" : parts.contains("m") ? "uuuu-MM" : "uuuu";
        return (date + " " + time).strip();
    }
}
