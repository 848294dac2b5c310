package dev.lastro.text.redaction;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One kind of personal data: the form that it may have, and the test that a match has to pass. Every repetition in a
 * form is bounded, so matching takes linear time on any input.
 */
record Detector(PersonalData kind, Pattern form, Predicate<PatternMatch> confirms) {

    /** Keeps a number from being found inside a word, a decimal, a version or a longer code. A comma parts cells. */
    static final String START = "(?<![\\p{L}\\p{N}_]|\\d[./-])";

    static final String END = "(?![\\p{L}\\p{N}_]|[./-]\\d)";

    /** How far a form can begin before its first digit, as a month's name or a CNPJ's letters do, or before its @. */
    private static final int LEAD_TO_DIGIT = 16;

    private static final int LEAD_TO_AT_SIGN = 128;
    private static final int CONTEXT_BEFORE = 40;
    private static final int CONTEXT_AFTER = 32;
    private static final Pattern LAST_GAP = Pattern.compile("\\h\\H*$");
    private static final Pattern LIST_SEPARATOR = Pattern.compile("\\s*(?:[,;/]|or|and|ou|e|o|y)\\s*");

    /**
     * Where a value stands, in chars.
     *
     * @param kept whether the collection allows it
     */
    record Range(int start, int end, boolean kept) {}

    /**
     * The values, in order.
     *
     * @param label what the text is the value of, if anything, which counts as words before it
     */
    List<Range> findIn(String text, String label, Allowance allowance) {
        List<Range> found = new ArrayList<>();
        // The text so far, with placeholders: what stands before a value says what it is.
        StringBuilder preceding = new StringBuilder(label);
        Matcher match = form.matcher(text).useTransparentBounds(true);
        int copied = 0;
        int from = 0;
        while (find(match, text, from)) {
            int start = match.start();
            preceding.append(text, copied, start);
            List<PatternMatch> readings = confirmed(text, start, match.end(), preceding);
            Optional<PatternMatch> kept = readings.stream()
                    .filter(reading -> allowance.keeps(kind, reading))
                    .findFirst();
            PatternMatch value = kept.or(() -> readings.stream().findFirst()).orElse(null);
            copied = value == null ? start : start + value.text().length();
            if (value != null) {
                preceding.append(kind.placeholder());
                found.add(new Range(start, copied, kept.isPresent()));
            }
            from = Math.max(copied, start + 1);
        }
        return found;
    }

    /** Tries the form only where a word starts shortly before an anchor, which in prose is almost nowhere. */
    private boolean find(Matcher match, String text, int from) {
        int next = from;
        for (int anchor = from; anchor < text.length(); anchor++) {
            char unit = text.charAt(anchor);
            if (kind == PersonalData.EMAIL ? unit == '@' : unit >= '0' && unit <= '9') {
                int lead = kind == PersonalData.EMAIL ? LEAD_TO_AT_SIGN : LEAD_TO_DIGIT;
                for (next = Math.max(next, anchor - lead); next <= anchor; next++) {
                    boolean startsWord = next == 0 || !Character.isLetterOrDigit(text.charAt(next - 1));
                    if (startsWord && match.region(next, text.length()).lookingAt()) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    /** A form with spaces may have taken in the next word or number, so it is tried shorter too. The longest comes first.  */
    private List<PatternMatch> confirmed(String text, int start, int longest, StringBuilder preceding) {
        int from = preceding.length();
        int earliest = Math.max(0, from - CONTEXT_BEFORE);
        while (from > earliest && !Character.isDigit(preceding.charAt(from - 1)) && preceding.charAt(from - 1) != ']') {
            from--;
        }
        String before = preceding.substring(from).toLowerCase(Locale.ROOT);
        String placeholder = kind.placeholder();
        boolean continuesList = from >= placeholder.length()
                && preceding.substring(from - placeholder.length(), from).equals(placeholder)
                && LIST_SEPARATOR.matcher(before).matches();
        String candidate = text.substring(start, longest);
        List<PatternMatch> readings = new ArrayList<>();
        while (!candidate.isEmpty()) {
            int end = start + candidate.length();
            String after = text.substring(end, Math.min(text.length(), end + CONTEXT_AFTER))
                    .toLowerCase(Locale.ROOT);
            PatternMatch reading = new PatternMatch(candidate, before, after, continuesList);
            if (form.matcher(candidate).matches() && confirms.test(reading)) {
                readings.add(reading);
            }
            Matcher lastGap = LAST_GAP.matcher(candidate);
            candidate = lastGap.find() ? candidate.substring(0, lastGap.start()) : "";
        }
        return readings;
    }
}
