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

/** An Excel number format. It shows a number the same on every machine, and a date as in ISO 8601. */
final class FormatCode {

    /** Quoted words, escaped signs, colours and locales. */
    private static final Pattern LITERALS = Pattern.compile("\"[^\"]*\"|\\\\.|\\[[^]]*]|am/pm|a/p");

    private static final Pattern DURATION = Pattern.compile("(?i)\\[(?:h+|m+|s+)]|^m+:s");

    private static final Pattern DATE_PARTS = Pattern.compile("(?!.*(?:[0#]|general|reserved)).*[dhy].*");

    private static final Pattern FRACTION = Pattern.compile("[?#]/[?#\\d]");

    /** Colours, other scripts' digits, and the padding of the dash for zero. POI would show parts of them as digits. */
    private static final Pattern DECORATION =
            Pattern.compile(FormatSections.COLOUR.pattern() + "|\\[dbnum\\d]|(?<=\"-\"|\\\\-)\\?+(?![?0#/.,])");

    /** In the second or the third place, POI would take it for that of negative numbers or of zero. */
    private static final Pattern EARLY_TEXT_SECTION = Pattern.compile("^([^;]+(?:;[^;]+)?);@$");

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
    private final int id;
    private final boolean countsFrom1904;
    private final FormatSections sections;
    private final String pattern;
    private final @Nullable DateTimeFormatter asDate;
    private final boolean isPlain;
    private final boolean isMisread;

    FormatCode(int id, @Nullable String code, boolean countsFrom1904) {
        String whole = requireNonNullElse(code, "General").replace(QUOTED_YEN, "\\\\");
        this.id = id;
        this.countsFrom1904 = countsFrom1904;
        this.sections = FormatSections.of(whole);
        this.pattern = EARLY_TEXT_SECTION
                .matcher(DECORATION.matcher(whole).replaceAll(""))
                .replaceFirst("$1");
        boolean isDuration = DURATION.matcher(pattern).find();
        boolean isDate = DateUtil.isADateFormat(id, pattern) || isRegionalDate(id) || isDateAmongWords(pattern);
        this.asDate = isDate && !isDuration ? DateTimeFormatter.ofPattern(isoPattern(pattern), Locale.ROOT) : null;
        this.isPlain = PLAIN.matcher(pattern).matches();
        this.isMisread = MISREAD.matcher(pattern).find()
                && !isDuration
                && !FRACTION.matcher(pattern).find();
    }

    CellText show(double value) {
        FormatSections.Section section = sections.forNumber(value);
        String text = section.isEmpty() ? "" : textOf(value);
        boolean isSignedByColour = value < 0
                && section.colour() == CellText.Colour.OTHER
                && RedFigures.looksPositive(text, textOf(-value));
        return CellText.ofValue(isSignedByColour ? RedFigures.signed(text) : text)
                .in(section.colour());
    }

    CellText show(CellText text) {
        return sections.forText().isEmpty()
                ? CellText.of("")
                : text.in(sections.forText().colour());
    }

    private String textOf(double value) {
        if (asDate != null) {
            LocalDateTime time = DateUtil.getLocalDateTime(value, countsFrom1904, true);
            if (time != null) {
                return time.format(asDate);
            }
        }
        return number(value);
    }

    private String number(double value) {
        // Excel would show a long code such as an EAN as 7.89E+12.
        BigDecimal plain = BigDecimal.valueOf(value).round(PRECISION).stripTrailingZeros();
        if (isPlain) {
            return plain.toPlainString();
        }
        String digits = GENERAL.matcher(pattern).replaceAll(plain.scale() > 0 ? "0." + "0".repeat(plain.scale()) : "0");
        return isMisread
                ? CellFormat.getInstance(Locale.US, digits.replace(";;", ";\" \";"))
                        .apply(value)
                        .text
                : formatter.formatRawCellContents(value, id, digits, countsFrom1904);
    }

    /** The built-in formats of Chinese, Japanese and Korean, which POI does not know. */
    private static boolean isRegionalDate(int id) {
        return (id >= 27 && id <= 31) || id == 36 || (id >= 50 && id <= 58);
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
