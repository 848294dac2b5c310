package dev.lastro.text.answer;

import dev.lastro.text.analysis.Analyser;
import dev.lastro.text.figures.Figures;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Decides when one question may be given another's answer. */
public final class Questions {
    private static final Pattern SPACES = Pattern.compile("\\s+");
    private static final Pattern ENDS = Pattern.compile("^[¿¡ ]+|(?<![?!. ])[?!. ]++$");

    private static final Pattern WORD = Pattern.compile("(?<![^\\s¿¡])\\p{L}++(?![^\\s?!,])");

    private Questions() {}

    /** Evens out case, spacing and the closing mark. Accents and other signs can change a meaning, and stay. */
    public static String normal(String question) {
        return ENDS.matcher(SPACES.matcher(question).replaceAll(" "))
                .replaceAll("")
                .toLowerCase(Locale.ROOT);
    }

    /** The question without the words that only make it one. Those are rare in documents, and would count as missing. */
    public static String subjectOf(String question) {
        return WORD.matcher(question)
                .replaceAll(word ->
                        Analyser.foldedWords(word.group()).stream().anyMatch(Vocabulary::isSubject) ? "$0" : "");
    }

    /**
     * Looks for the differences that a cosine hardly shows.
     *
     * @param evidence the text that both retrieved; a word of it that only one of them names may pick another fact
     */
    public static boolean mayShareAnAnswer(String one, String other, String evidence) {
        Set<String> onlyOne = without(one, other);
        Set<String> onlyOther = without(other, one);
        Set<String> inEvidence = Vocabulary.subjects(evidence);
        boolean oneWordSwapped = onlyOne.size() == 1 && onlyOther.size() == 1;
        return Figures.in(one).stated().equals(Figures.in(other).stated())
                && Set.copyOf(Analyser.identifiers(one)).equals(Set.copyOf(Analyser.identifiers(other)))
                && Vocabulary.negations(one) == Vocabulary.negations(other)
                && Vocabulary.asks(one).equals(Vocabulary.asks(other))
                && Vocabulary.directions(one).equals(Vocabulary.directions(other))
                && Vocabulary.modals(one).equals(Vocabulary.modals(other))
                && Stream.concat(onlyOne.stream(), onlyOther.stream())
                        .map(Vocabulary::stem)
                        .noneMatch(inEvidence::contains)
                && !oneWordSwapped
                && shared(one, onlyOne).equals(shared(other, onlyOther));
    }

    private static Set<String> without(String question, String other) {
        Set<String> subjects = Vocabulary.wholeSubjects(question);
        subjects.removeAll(Vocabulary.wholeSubjects(other));
        return subjects;
    }

    /** In their order, which is all that tells "from staging to production" from its reverse. */
    private static List<String> shared(String question, Set<String> own) {
        return Vocabulary.wholeSubjects(question).stream()
                .filter(word -> !own.contains(word))
                .toList();
    }
}
