package dev.lastro.text.extraction.layout;

import dev.lastro.text.language.WordLists;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Joins printed lines, and decides of a hyphen at a line's end whether it belongs to the word. */
final class Hyphenation {

    private static final WordLists WORDS = new WordLists(Hyphenation.class);
    private static final Set<String> FIRST_PARTS = WORDS.of("first").keySet();
    private static final Set<String> LAST_PARTS = WORDS.of("last").keySet();
    private static final Pattern WORD = Pattern.compile("\\p{L}++(?:-\\p{L}++)*+");
    private static final Pattern ADDRESS = Pattern.compile("[@/\\d]|\\.\\p{L}{2}|\\p{L}-\\p{L}");
    private static final char SOFT_HYPHEN = '\u00AD';

    /** Shorter parts are words and syllables alike, as "in" and "to". */
    private static final int SHORTEST_TELLING_PART = 4;

    /** The document's own words, but for those at a break. */
    private final Set<String> vocabulary = new HashSet<>();

    Hyphenation(List<PrintedPage> pages) {
        boolean afterBreak = false;
        for (PrintedPage page : pages) {
            for (PlacedWord word : page.words()) {
                boolean breaks = endsInHyphen(word.text());
                if (!breaks && !afterBreak) {
                    vocabulary.add(
                            StringUtils.strip(word.text(), ".,;:!?()\"“”").toLowerCase(Locale.ROOT));
                }
                afterBreak = breaks;
            }
        }
    }

    String join(List<String> lines) {
        StringBuilder text = new StringBuilder();
        lines.forEach(line -> append(text, line, ' '));
        return text.toString();
    }

    /** The separator is used unless the line goes on with a word. */
    void append(StringBuilder text, String line, char separator) {
        if (text.isEmpty() || line.isEmpty()) {
            text.append(line);
            return;
        }
        String before = text.substring(Math.max(text.lastIndexOf(" "), text.lastIndexOf("\n")) + 1);
        boolean goesOn = endsInHyphen(before) && Character.isLetterOrDigit(line.charAt(0));
        if (goesOn
                && (before.endsWith(String.valueOf(SOFT_HYPHEN))
                        || isOnlyABreak(StringUtils.chop(before), StringUtils.substringBefore(line, ' ')))) {
            text.setLength(text.length() - 1);
        }
        boolean hasNoSpaces =
                Character.isIdeographic(text.charAt(text.length() - 1)) && Character.isIdeographic(line.charAt(0));
        text.append(goesOn || (hasNoSpaces && separator == ' ') ? "" : separator)
                .append(line);
    }

    private boolean isOnlyABreak(String before, String after) {
        Matcher rest = WORD.matcher(after);
        String first = before.replaceFirst("^\\P{L}+", "").toLowerCase(Locale.ROOT);
        if (!rest.lookingAt() || first.length() < 2) {
            return false;
        }
        String last = rest.group().toLowerCase(Locale.ROOT);
        if (vocabulary.contains(first + "-" + last) || vocabulary.contains(first + last)) {
            return !vocabulary.contains(first + "-" + last);
        }
        boolean keepsCase =
                Character.isUpperCase(before.charAt(before.length() - 1)) == Character.isUpperCase(after.charAt(0));
        boolean areWords = Stream.of(first, last)
                .allMatch(part -> part.length() >= SHORTEST_TELLING_PART && vocabulary.contains(part));
        return keepsCase
                && !areWords
                && !FIRST_PARTS.contains(first)
                && !LAST_PARTS.contains(last)
                && !ADDRESS.matcher(before + " " + after).find();
    }

    private static boolean endsInHyphen(String word) {
        return word.length() > 1 && "-‐\u00AD".indexOf(word.charAt(word.length() - 1)) >= 0;
    }
}
