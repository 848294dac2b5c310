package dev.lastro.text.grounding;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Where a text cites passages, such as {@code [1]} or {@code (sources 2 and 3)}. */
record CitationMark(int start, int end, List<Integer> numbers) {

    private static final String LABEL = "(?:passages?|sources?|documents?|docs?|trechos?|fontes?|pasajes?|fuentes?)";

    /** Four digits in brackets are a year. */
    private static final String NUMBER = "(?:" + LABEL + "|id)?[ :=#^]{0,2}\\p{Nd}{1,3}";

    private static final String NUMBERS = NUMBER + "(?: ?(?:[,，;、–-]|and|e|y) ?" + NUMBER + "){0,20}";

    private static final Pattern BRACKETS = Pattern.compile(
            "[\\[［【〔]{1,2} ?" + NUMBERS + " ?(?:†\\w{0,20})?[\\]］】〕]{1,2}|\\((?=" + LABEL + ")" + NUMBERS + "\\)",
            Pattern.CASE_INSENSITIVE);

    /** Too much like an ordinary number to count, unless it ends a sentence in a text that cites in no other way. */
    private static final Pattern PARENTHESES = Pattern.compile("\\(\\d(?:, ?\\d){0,20}\\)(?=\\.|$)", Pattern.MULTILINE);

    private static final Pattern RANGE = Pattern.compile("(\\p{Nd}+)(?: ?[–-] ?(\\p{Nd}{1,3}))?");

    static List<CitationMark> in(CharSequence text) {
        return (BRACKETS.matcher(text).find() ? BRACKETS : PARENTHESES)
                .matcher(text)
                .results()
                .map(mark -> new CitationMark(mark.start(), mark.end(), numbersIn(mark.group())))
                .toList();
    }

    private static List<Integer> numbersIn(String mark) {
        return RANGE.matcher(mark.replaceFirst("†.*", ""))
                .results()
                .flatMapToInt(range -> {
                    int first = Integer.parseInt(range.group(1));
                    int last = range.group(2) == null ? first : Integer.parseInt(range.group(2));
                    return IntStream.rangeClosed(Math.min(first, last), Math.max(first, last));
                })
                .boxed()
                .toList();
    }
}
