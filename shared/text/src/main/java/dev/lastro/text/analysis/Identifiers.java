package dev.lastro.text.analysis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Joins the parts of identifiers again, so that KX-4410B is found by kx4410b, and ranks above any other 4410. */
final class Identifiers {

    /** Binds within a name, as in max_length, KX-4410B and 0.7.0. */
    private static final Pattern TIGHT = Pattern.compile("[-_\u2010\u2011\u2013]?|__");

    /** Also binds names into a path, as in options.max_length and 13.853/2019. */
    private static final Pattern LOOSE = Pattern.compile("[./:]|::");

    private static final Pattern SYMBOL_AFTER = Pattern.compile("(?:\\+\\+|#)(?![\\p{L}+#])");
    private static final Pattern ACRONYM = Pattern.compile("[A-Z]{2,4}");
    private static final Pattern GROUPED_NUMBER =
            Pattern.compile("([1-9]\\d{0,2}(?:([.,])\\d{3})(?:\\2\\d{3})*)(?:(?!\\2)[.,]\\d+)?");
    private static final Pattern VERSION = Pattern.compile("[vV]?((\\d+\\.\\d+)(?:\\.\\d+)*)");

    /** The scripts that put no spaces between words start here, and form no identifiers. */
    private static final int FIRST_UNSPACED = 0x0E00;

    private static final int LONGEST_NAME_BEFORE_SYMBOL = 3;

    private final String text;
    private final List<Word> parts = new ArrayList<>();
    private final List<Word> wholes = new ArrayList<>();

    private Identifiers(String text) {
        this.text = text;
    }

    static List<Word> addTo(List<Word> words, String text) {
        Identifiers found = new Identifiers(text);
        words.forEach(word -> (word.kind().isSequential() ? found.parts : found.wholes).add(word));
        found.parts.replaceAll(found::withSymbols);
        found.joinRuns(found::bindsTightly);
        found.joinRuns(next -> found.bindsTightly(next) || found.isJoinedBy(LOOSE, next));
        return Stream.concat(found.parts.stream(), found.wholes.stream().distinct())
                .sorted(Comparator.comparingInt(Word::position))
                .toList();
    }

    /** C++ and C# are not C. A name after a dot, as in .NET and .env, and one in capitals, are also their plain words. */
    private Word withSymbols(Word word) {
        Matcher symbol = SYMBOL_AFTER.matcher(text).region(word.end(), text.length());
        if (word.text().length() <= LONGEST_NAME_BEFORE_SYMBOL && !isNumber(word) && symbol.lookingAt()) {
            return new Word(word.text() + symbol.group(), word.kind(), word.position(), word.start(), symbol.end());
        }
        int dot = word.start() - 1;
        if (text.startsWith(".", dot) && !isNumber(word) && (dot == 0 || isOpening(text.charAt(dot - 1)))) {
            wholes.add(new Word("." + word.text(), Word.Kind.IDENTIFIER, word.position(), dot, word.end()));
            return word.as(Word.Kind.PART);
        }
        if (ACRONYM.matcher(word.text()).matches()) {
            wholes.add(word.respelled(Stemmer.verbatim(word.text()), Word.Kind.VARIANT));
        }
        return word;
    }

    /** Adds a whole for each run of parts in which every part is bound to the one before it. */
    private void joinRuns(IntPredicate isBound) {
        int first = 0;
        for (int next = 1; next <= parts.size(); next++) {
            if (next == parts.size() || !isBound.test(next)) {
                if (next - first > 1) {
                    join(parts.subList(first, next));
                }
                first = next;
            }
        }
    }

    private void join(List<Word> run) {
        int start = run.getFirst().start();
        int end = run.getLast().end();
        if (end - start > Segmenter.MAX_WORD_LENGTH) {
            return;
        }
        String written = text.substring(start, end);
        // Words with only a hyphen or a slash between them are prose, in which the parts carry the meaning.
        boolean isCode = written.contains("_")
                || run.stream().anyMatch(Identifiers::isNumber)
                || run.get(0).end() == run.get(1).start();
        Word whole = new Word(
                spelling(run),
                isCode ? Word.Kind.IDENTIFIER : Word.Kind.VARIANT,
                run.getFirst().position(),
                start,
                end);
        wholes.add(whole);
        if (isCode) {
            run.replaceAll(part -> part.as(Word.Kind.PART));
            shorterForms(written)
                    .filter(form -> !form.equals(whole.text()))
                    .forEach(form -> wholes.add(whole.respelled(form, Word.Kind.VARIANT)));
        }
    }

    /** The parts with nothing between them, but for a dot between numbers: 3.5 is not 35. */
    private static String spelling(List<Word> run) {
        StringBuilder whole = new StringBuilder(run.getFirst().text());
        for (int i = 1; i < run.size(); i++) {
            whole.append(isNumber(run.get(i - 1)) && isNumber(run.get(i)) ? "." : "")
                    .append(run.get(i).text());
        }
        return whole.toString();
    }

    /** 1250 for 1,250.00 and 1.250,00; 0.7.0 and 0.7 for v0.7.0. */
    private static Stream<String> shorterForms(String written) {
        Matcher number = GROUPED_NUMBER.matcher(written);
        if (number.matches()) {
            return Stream.of(number.group(1).replace(number.group(2), ""));
        }
        Matcher version = VERSION.matcher(written);
        return version.matches() ? Stream.of(version.group(1), version.group(2)) : Stream.empty();
    }

    private boolean bindsTightly(int next) {
        Word before = parts.get(next - 1);
        boolean withinNumber = isNumber(before)
                && isNumber(parts.get(next))
                && parts.get(next).start() == before.end() + 1
                && ".,".indexOf(text.charAt(before.end())) >= 0;
        return withinNumber || isJoinedBy(TIGHT, next);
    }

    private boolean isJoinedBy(Pattern joiner, int next) {
        Word before = parts.get(next - 1);
        Word after = parts.get(next);
        return before.end() <= after.start()
                && before.text().charAt(0) < FIRST_UNSPACED
                && after.text().charAt(0) < FIRST_UNSPACED
                && joiner.matcher(text).region(before.end(), after.start()).matches();
    }

    private static boolean isOpening(char before) {
        return Character.isWhitespace(before) || "([\"'`/*".indexOf(before) >= 0;
    }

    private static boolean isNumber(Word word) {
        return Character.isDigit(word.text().charAt(0));
    }
}
