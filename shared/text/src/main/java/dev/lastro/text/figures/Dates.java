package dev.lastro.text.figures;

import static java.util.Objects.requireNonNull;

import dev.lastro.text.language.WordLists;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads dates, so that 01/03/2025 backs "1 March 2025" and the reverse, but not 03/01/2025. */
final class Dates {
    private static final WordLists WORDS = new WordLists(Dates.class);
    private static final Map<String, String> MONTHS = WORDS.of("month");
    private static final Map<String, String> SHORT_MONTHS = WORDS.of("short-month");

    private static final Pattern YEAR_FIRST = Pattern.compile("\\b(\\d{4})-(\\d\\d)-(\\d\\d)(?!\\d)");
    private static final Pattern YEAR_LAST = Pattern.compile("\\b(\\d\\d?)[/.-](\\d\\d?)[/.-](\\d{4})\\b");
    private static final Pattern NAMED = Pattern.compile("(?:\\b(?<before>\\d\\d?)(?:st|nd|rd|th|o)? (?:de |of )?)?"
            + "\\b(?<month>" + String.join("|", MONTHS.keySet()) + "|" + String.join("|", SHORT_MONTHS.keySet())
            + ")\\b"
            + "\\.?(?: (?<after>\\d\\d?)(?:st|nd|rd|th)?\\b)?(?:,? (?:de |of )?(?<year>\\d{4})\\b)?");

    private Dates() {}

    /** Returns the text without the dates that are all digits. The numbers of the others are still to be read. */
    static String take(String text, Figures figures) {
        NAMED.matcher(text).results().forEach(date -> readNamed(date, figures));
        String rest = YEAR_FIRST.matcher(text).replaceAll(date -> {
            figures.state(exact(date.group(1), date.group(2), date.group(3)));
            implyExact(date.group(1), date.group(2), date.group(3), figures);
            return " ";
        });
        return YEAR_LAST.matcher(rest).replaceAll(date -> {
            figures.state(slashed(date.group(1), date.group(2), date.group(3)));
            implyParts(date.group(3), date.group(2), date.group(1), figures);
            implyParts(date.group(3), date.group(1), date.group(2), figures);
            return " ";
        });
    }

    private static void readNamed(MatchResult date, Figures figures) {
        String name = date.group("month");
        String number = requireNonNull(MONTHS.getOrDefault(name, SHORT_MONTHS.get(name)));
        String day = date.group("before") == null ? date.group("after") : date.group("before");
        String year = date.group("year");
        if (day != null || year != null || !SHORT_MONTHS.containsKey(name)) {
            figures.state(month(number));
        } else if (MONTHS.containsKey(name)) {
            figures.imply(month(number));
        }
        if (day != null && year != null) {
            implyExact(year, number, day, figures);
        }
    }

    private static void implyExact(String year, String month, String day, Figures figures) {
        implyParts(year, month, day, figures);
        figures.imply(slashed(day, month, year));
        figures.imply(slashed(month, day, year));
    }

    private static void implyParts(String year, String month, String day, Figures figures) {
        figures.imply(exact(year, month, day));
        figures.imply(month(month));
        figures.imply(new Figure(year, "date"));
        figures.imply(new Figure(bare(day), "date"));
    }

    private static Figure exact(String year, String month, String day) {
        return Figure.plain(year + "-" + bare(month) + "-" + bare(day));
    }

    private static Figure slashed(String first, String second, String year) {
        return Figure.plain(bare(first) + "/" + bare(second) + "/" + year);
    }

    private static Figure month(String number) {
        return Figure.plain("month " + bare(number));
    }

    private static String bare(String digits) {
        return Integer.toString(Integer.parseInt(digits));
    }
}
