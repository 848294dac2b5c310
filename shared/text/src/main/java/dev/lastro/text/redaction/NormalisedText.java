package dev.lastro.text.redaction;

import static java.util.Objects.requireNonNull;

import dev.lastro.text.cleaning.Typography;
import java.text.Normalizer;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.parser.Parser;

/** A text with one spelling for each hyphen, space, digit and escape, which knows where its parts came from. */
final class NormalisedText {

    private static final Pattern ESCAPE = Pattern.compile(
            "%(?:25)?(?<hex>[2-7]\\p{XDigit})|&(?:#\\d{2,3}|#x\\p{XDigit}{2}|commat|period|nbsp|ndash);|\\\\[_.@+-]");

    private static final int MAX_SPACES_BEFORE_BREAK = 3;
    private static final String SPACES = " {0," + MAX_SPACES_BEFORE_BREAK + "}+";

    /** A line break that may lie inside a number or an address, with the marks of a quoted mail after it. */
    private static final Pattern WRAP = Pattern.compile(
            "(?:(?<tight>(?<=\\d[./\\p{Pd}]|[\\p{L}\\d]@|\\p{L}-|@[\\w.-]{1,60}\\.))|(?<=[\\d)]|\\p{Lu}{2})|(?=\\s+\\d{4}\\b))"
                    + SPACES + "(?:\\n|<br ?/?>\\n?)[ >]{0,10}+(?=[\\p{L}\\d(])");

    private static final String LONG_DASHES = "‒–—―−";
    private static final Pattern BREAK_OR_DASH =
            Pattern.compile(SPACES + "(?:\\n|<br ?/?>)|(?<dash>(?<=\\d)[" + LONG_DASHES + "](?=[\\d\\n]))");
    private static final Pattern ONLY_DIGITS = Pattern.compile("\\n\\d++\\z");
    private static final int LONGEST_NUMBER = 24;

    private final String source;
    private final StringBuilder normal = new StringBuilder();

    /** From each of these places on, how far ahead the source is. */
    private final NavigableMap<Integer, Integer> shifts = new TreeMap<>(Map.of(0, 0));

    private int copied;
    private boolean differs;

    private NormalisedText(String source) {
        this.source = source;
    }

    static NormalisedText of(String source) {
        NormalisedText text = new NormalisedText(source);
        Matcher escape = ESCAPE.matcher(source);
        for (int at = 0; at < source.length(); at = Math.max(at + 1, text.copied)) {
            char unit = source.charAt(at);
            if (unit > Byte.MAX_VALUE) {
                String plain = plainFormOf(unit);
                if (!plain.equals(String.valueOf(unit))) {
                    text.replace(at, at + 1, plain);
                }
            } else if ("%&\\".indexOf(unit) >= 0
                    && escape.region(at, source.length()).lookingAt()) {
                text.replace(at, escape.end(), unescaped(escape));
            }
        }
        return text;
    }

    /**
     * A normalised text, with what may or may not end a value taken as inside it: a line break, or a long dash. A line that is
     * only a number is an item of a list, and is not joined.
     */
    static NormalisedText joining(String source) {
        NormalisedText text = new NormalisedText(source);
        Matcher wrap = WRAP.matcher(source).useTransparentBounds(true);
        Matcher place = BREAK_OR_DASH.matcher(source).useTransparentBounds(true);
        for (int from = 0; findFrom(place, source, from); from = place.end()) {
            int at = place.start();
            if (place.group("dash") != null) {
                text.replace(at, at + 1, "-");
            } else if (at >= text.copied
                    && wrap.region(at, source.length()).lookingAt()
                    && !followsBareNumber(source, at)) {
                text.replace(at, wrap.end(), wrap.group("tight") == null ? " " : "");
            }
        }
        return text;
    }

    /** Tries the pattern only near a character that it needs, which in prose is almost nowhere. */
    private static boolean findFrom(Matcher place, String source, int from) {
        for (int at = from; at < source.length(); at++) {
            char unit = source.charAt(at);
            if (unit == '\n' || unit == '<' || (unit > Byte.MAX_VALUE && LONG_DASHES.indexOf(unit) >= 0)) {
                for (int start = Math.max(from, at - MAX_SPACES_BEFORE_BREAK); start <= at; start++) {
                    if (place.region(start, source.length()).lookingAt()) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    private static boolean followsBareNumber(String source, int at) {
        return ONLY_DIGITS
                .matcher((at <= LONGEST_NUMBER ? "\n" : "") + source.substring(Math.max(0, at - LONGEST_NUMBER), at))
                .find();
    }

    boolean differs() {
        return differs;
    }

    String text() {
        return differs ? normal + source.substring(copied) : source;
    }

    Detector.Range inSource(Detector.Range range) {
        int last = range.end() - 1;
        int end = range.end() + shiftAt(range.end());
        // An invisible character or a line break that follows it is not part of it.
        int plainEnd = last + shiftAt(last) + 1;
        boolean endsInEscape = "%&\\".indexOf(source.charAt(plainEnd - 1)) >= 0;
        return new Detector.Range(range.start() + shiftAt(range.start()), endsInEscape ? end : plainEnd, range.kept());
    }

    private int shiftAt(int place) {
        return requireNonNull(shifts.floorEntry(place)).getValue();
    }

    private void replace(int start, int end, String with) {
        normal.append(source, copied, start).append(with);
        copied = end;
        differs = true;
        if (end - start != with.length()) {
            shifts.put(normal.length(), end - normal.length());
        }
    }

    private static String plainFormOf(char unit) {
        if (Typography.INVISIBLE.indexOf(unit) >= 0) {
            return "";
        }
        return switch (Character.getType(unit)) {
            case Character.DASH_PUNCTUATION -> "‐‑﹣－".indexOf(unit) >= 0 ? "-" : String.valueOf(unit);
            case Character.SPACE_SEPARATOR -> " ";
            case Character.DECIMAL_DIGIT_NUMBER -> String.valueOf(Character.digit(unit, 10));
            // A footnote's mark is no part of the number before it.
            case Character.OTHER_NUMBER -> "*";
            default ->
                unit == '’'
                        ? "'"
                        : unit >= '！' && unit <= '～'
                                ? Normalizer.normalize(String.valueOf(unit), Normalizer.Form.NFKC)
                                : String.valueOf(unit);
        };
    }

    private static String unescaped(Matcher escape) {
        if (escape.group("hex") != null) {
            return Character.toString(Integer.parseInt(escape.group("hex"), 16));
        }
        return escape.group().startsWith("&")
                ? plainFormOf(Parser.unescapeEntities(escape.group(), false).charAt(0))
                : escape.group().substring(1);
    }
}
