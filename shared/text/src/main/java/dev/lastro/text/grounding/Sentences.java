package dev.lastro.text.grounding;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Finds the sentences of a paragraph in which each character of a citation mark has been replaced by {@link #MARK}. */
final class Sentences {

    /** A cleaned text has no such character. */
    static final char MARK = '\u0001';

    /** The stop in "St. Louis", "U.S. law" or "art. 5". */
    private static final String ABBREVIATION =
            "(?<=\\b(?:\\p{Lu}|Mrs?|Ms|Dra?|Sra?|Prof|St|Mt|Jr|vs|e\\.g|i\\.e))\\.(?= \\p{L})|\\.(?= [\\p{Ll}\\d])";

    private static final String QUOTATION = "\"[^\"\\n]{0,400}+\"|“[^”\\n]{0,400}+”|«[^»\\n]{0,400}+»";

    /** A line that was wrapped goes on in lower case, or is long and ends in a word. */
    private static final String WRAP = "(?<![\\x01:])\\n(?= *+\\p{Ll})|(?<=[^\\n]{60}[\\p{L},])\\n";

    /** A sentence keeps the marks that follow its full stop, and does not end inside a quotation. */
    private static final Pattern SENTENCE =
            Pattern.compile("(?=\\S)(?:" + QUOTATION + "|[^\\n.!?。！？]|[.!?](?![*_]{0,3}+(?:[\\s\\x01]|$))|"
                    + ABBREVIATION + "|" + WRAP + ")*+[.!?。！？]*+[*_]*+(?:\\s*+\\x01++[.,]?(?! *+\\p{Ll}))*+");

    private Sentences() {}

    static List<MatchResult> in(CharSequence text, int start, int end) {
        return SENTENCE.matcher(text)
                .region(start, end)
                .results()
                .filter(sentence -> !sentence.group().isBlank())
                .toList();
    }
}
