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

    private static final Pattern DATE_PARTS = Pattern.compile("(?!.*(?:[0#]|general|reserved)).*[dhy].*");

    private static final Pattern FRACTION = Pattern.compile("[?#]/[?#\\d]");

    private static final Pattern COLOUR = Pattern.compile("(?i)\\[(?:black|blue|cyan|green|magenta|red|yellow|color)");

    /** Colours, other scripts' digits, and the padding of the dash for zero. POI would show parts of them as digits. */
    private static final Pattern DECORATION = Pattern.compile(
            "(?i)\\[(?:black|blue|cyan|green|magenta|red|white|yellow|color ?\\d+|dbnum\\d)]|(?<=\"-\"|\\\\-)\\?+(?![?0#/.,])");

    /** Formats that leave a number as it is. One that is only for text does too. */
    private static final Pattern PLAIN = Pattern.compile("(?i)|general|[^;]*@[^;]*|reserved.*");

    /** The word, where it is not in quotes. */
    private static final Pattern GENERAL = Pattern.compile("(?i)general(?=(?:[^\"]*\"[^\"]*\")*[^\"]*$)");

    /** What {@link DataFormatter} gets wrong: quoted and escaped signs, masks such as a CPF's, conditions, and empty sections. */
    private static final Pattern MISREAD = Pattern.compile("\"|\\\\\\S|[0#]-[0#]|\\[[<>=]|;;");

    /** Japanese and Korean fonts draw a backslash as their currency's sign. POI takes it for an escape. */
    private static final String QUOTED_YEN = "\"\\\"";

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
        String pattern = DECORATION
                .matcher(requireNonNullElse(format, "General"))
                .replaceAll("")
                .replace(QUOTED_YEN, "\\\\");
        if ((DateUtil.isADateFormat(formatId, pattern) || isRegionalDate(formatId) || isDateAmongWords(pattern))
                && !DURATION.matcher(pattern).find()) {
            LocalDateTime time = DateUtil.getLocalDateTime(value, countsFrom1904, true);
            if (time != null) {
                return time.format(DateTimeFormatter.ofPattern(isoPattern(pattern), Locale.ROOT));
            }
        }
        return pattern.matches(";+") ? "" : number(value, formatId, pattern);
    }

    private String number(double value, int formatId, String format) {
        // Excel would show a long code such as an EAN as 7.89E+12.
        BigDecimal plain = BigDecimal.valueOf(value).round(PRECISION).stripTrailingZeros();
        if (PLAIN.matcher(format).matches()) {
            return plain.toPlainString();
        }
        String pattern = GENERAL.matcher(format).replaceAll(plain.scale() > 0 ? "0." + "0".repeat(plain.scale()) : "0");
        return MISREAD.matcher(pattern).find()
                        && !DURATION.matcher(pattern).find()
                        && !FRACTION.matcher(pattern).find()
                ? CellFormat.getInstance(Locale.US, pattern.replace(";;", ";\" \";"))
                        .apply(value)
                        .text
                : formatter.formatRawCellContents(value, formatId, pattern, countsFrom1904);
    }

    /** The built-in formats of Chinese, Japanese and Korean, which POI does not know. */
    private static boolean isRegionalDate(int formatId) {
        return (formatId >= 27 && formatId <= 31) || formatId == 36 || (formatId >= 50 && formatId <= 58);
    }

    private static boolean isDateAmongWords(String format) {
        String parts = LITERALS.matcher(format.toLowerCase(Locale.ROOT)).replaceAll("");
        return DATE_PARTS.matcher(parts).matches();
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
