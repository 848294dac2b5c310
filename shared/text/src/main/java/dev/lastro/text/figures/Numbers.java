package dev.lastro.text.figures;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.text.language.WordLists;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads numbers in digits or in words, each with the unit that follows it. */
final class Numbers {
    private static final WordLists WORDS = new WordLists(Numbers.class);
    private static final Map<String, String> NUMBERS = WORDS.of("number");
    private static final Map<String, String> LOOSE = WORDS.of("loose");
    private static final Map<String, String> HOMONYMS = WORDS.of("homonym");
    private static final Map<String, String> SCALES = WORDS.of("scale");
    private static final Map<String, String> UNITS = WORDS.of("unit");
    private static final Set<String> JOINERS = Set.of("and", "e", "y");
    private static final Set<String> BEFORE_DAYS = Set.of("business", "working", "calendar");

    private static final Pattern TOKEN = Pattern.compile("\\p{Nd}++(?:[.,]\\p{Nd}++)*+|\\p{L}++|[%.,;:\\n]");
    private static final Pattern GROUPED =
            Pattern.compile("([1-9]\\d{0,2}([.,])\\d{3}(?:\\2\\d{3}){0,9})(?:(?!\\2)[.,](\\d+))?");
    private static final Pattern DECIMAL = Pattern.compile("\\p{Nd}{1,40}([.,]\\p{Nd}{1,40})?");
    private static final int TEN = 10;
    private static final int HUNDRED = 100;

    private final List<String> tokens;
    private final Figures figures;
    private int position;

    Numbers(String text, Figures figures) {
        this.tokens = TOKEN.matcher(text).results().map(MatchResult::group).toList();
        this.figures = figures;
    }

    void read() {
        while (position < tokens.size()) {
            String token = tokens.get(position++);
            boolean measures = !unit().isEmpty() || SCALES.containsKey(ahead(0));
            if (Character.isDigit(token.codePointAt(0))) {
                state(digits(token));
            } else if (NUMBERS.containsKey(token) || (measures && valueOf(token) > 0)) {
                state(Integer.toString(compound(valueOf(token))));
            } else if (LOOSE.containsKey(token)) {
                figures.imply(Figure.plain(LOOSE.get(token)));
            }
        }
    }

    /** "1.5 million" is stated as 1500000, and also backs the 1.5 of "1.5 to 2 million". */
    private void state(String value) {
        String scale = SCALES.get(ahead(0));
        if (scale == null || !DECIMAL.matcher(value).matches()) {
            figures.state(new Figure(value, unit()));
            return;
        }
        position++;
        figures.state(new Figure(plain(new BigDecimal(value).multiply(new BigDecimal(scale))), unit()));
        figures.imply(new Figure(value, scale));
    }

    /** "Twenty-four", "cento e vinte", "two hundred and five". */
    private int compound(int first) {
        int total = first;
        if (first < TEN && ahead(0).equals("hundred")) {
            position++;
            total *= HUNDRED;
        }
        while (true) {
            int skipped = JOINERS.contains(ahead(0)) ? 1 : 0;
            int next = valueOf(ahead(skipped));
            boolean fits = total % HUNDRED == 0 ? next < HUNDRED : total % TEN == 0 && next < TEN;
            if (total <= TEN || next == 0 || !fits) {
                return total;
            }
            position += skipped + 1;
            total += next;
        }
    }

    private String unit() {
        return UNITS.getOrDefault(ahead(BEFORE_DAYS.contains(ahead(0)) ? 1 : 0), "");
    }

    private String ahead(int distance) {
        return position + distance < tokens.size() ? tokens.get(position + distance) : "";
    }

    private static int valueOf(String word) {
        return Integer.parseInt(NUMBERS.getOrDefault(word, LOOSE.getOrDefault(word, HOMONYMS.getOrDefault(word, "0"))));
    }

    /** Languages swap the point and the comma, so either is taken to group thousands where it can. */
    private static String digits(String written) {
        Matcher grouped = GROUPED.matcher(written);
        String number = grouped.matches()
                ? grouped.group(1).replace(grouped.group(2), "") + "." + requireNonNullElse(grouped.group(3), "0")
                : written;
        return DECIMAL.matcher(number).matches() ? plain(new BigDecimal(number.replace(',', '.'))) : written;
    }

    private static String plain(BigDecimal number) {
        return number.stripTrailingZeros().toPlainString();
    }
}
