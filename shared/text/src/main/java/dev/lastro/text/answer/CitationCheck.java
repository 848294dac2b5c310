package dev.lastro.text.answer;

import dev.lastro.text.analysis.Analyser;
import dev.lastro.text.figures.Figure;
import dev.lastro.text.figures.Figures;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Holds a reply against the passages that it cites. It compares words and figures, and understands neither. */
public final class CitationCheck {
    private static final Pattern QUOTATION = Pattern.compile("\"([^\"]+)\"|“([^”]+)”|«([^»]+)»");
    private static final Pattern OMISSION = Pattern.compile("\\.{3}|\\[[^]]*]");
    private static final Pattern ADDRESS =
            Pattern.compile("(?:https?://|www\\.|(?<![\\w.+-])[\\w.+-]++@)[^\\s<>\"”)\\]]*[\\p{L}\\d]");

    private static final Pattern SPACE_IN_NUMBER = Pattern.compile("(?<=\\b\\d{1,3}) (?=\\d{3}\\b)");

    private static final int WORDS_PER_UNKNOWN = 4;
    private static final int MAX_UNKNOWN_IN_LEAD_IN = 2;

    /** Why a reply is no answer. */
    public enum Flaw {
        UNCITED,
        UNKNOWN_PASSAGE,
        QUOTATION,
        FIGURE,
        ADDRESS,
        UNRELATED
    }

    public sealed interface Verdict {
        /** The passages cited, numbered from 1, in rising order. */
        record Backed(List<Integer> cited) implements Verdict {}

        record Flawed(Flaw flaw) implements Verdict {}
    }

    private final Set<String> asked;
    private final List<String> passages;

    /** Each passage is all that the model saw of it, title and heading included. */
    public CitationCheck(String question, List<String> passages) {
        this.asked = Vocabulary.subjects(question);
        this.passages = passages;
    }

    public Verdict check(String reply) {
        List<Claim> claims = Claim.in(reply);
        List<Integer> cited = claims.stream()
                .flatMap(claim -> claim.cited().stream())
                .distinct()
                .sorted()
                .toList();
        if (cited.isEmpty()
                || claims.stream()
                        .allMatch(claim -> Analyser.foldedWords(claim.text()).isEmpty())) {
            return new Verdict.Flawed(Flaw.UNCITED);
        }
        if (cited.getFirst() < 1 || cited.getLast() > passages.size()) {
            return new Verdict.Flawed(Flaw.UNKNOWN_PASSAGE);
        }
        return IntStream.range(0, claims.size())
                .mapToObj(position -> flawOf(claims, position))
                .flatMap(Optional::stream)
                .findFirst()
                .<Verdict>map(Verdict.Flawed::new)
                .orElseGet(() -> new Verdict.Backed(cited));
    }

    /**
     * One mark often stands for a run of sentences. A sentence that leans on a neighbour's may add hardly a word
     * of its own.
     */
    private Optional<Flaw> flawOf(List<Claim> claims, int position) {
        Claim claim = claims.get(position);
        String source = nearestMarks(claims, position).stream()
                .map(number -> passages.get(number - 1))
                .collect(Collectors.joining("\n"));
        Set<String> subjects = Vocabulary.subjects(claim.text());
        Set<String> unknown = new HashSet<>(subjects);
        unknown.removeAll(Vocabulary.subjects(source));
        // The question's words may be asked again, but they are no evidence for a statement.
        if (claim.isQuestion()) {
            unknown.removeAll(asked);
        }
        boolean introduces =
                claim.leadsIn() && unknown.size() <= MAX_UNKNOWN_IN_LEAD_IN && citesAfter(claims, position);
        if (claim.cited().isEmpty() && !introduces && unknown.size() * WORDS_PER_UNKNOWN > subjects.size()) {
            return Optional.of(Flaw.UNCITED);
        }
        Set<Figure> figures = Figures.in(claim.text()).stated();
        if (!figures.stream().allMatch(figuresOf(source)::back)) {
            return Optional.of(Flaw.FIGURE);
        }
        if (!quotesTruly(claim.text(), source)) {
            return Optional.of(Flaw.QUOTATION);
        }
        if (!ADDRESS.matcher(claim.text()).results().map(MatchResult::group).allMatch(source::contains)) {
            return Optional.of(Flaw.ADDRESS);
        }
        boolean unrelated = figures.isEmpty()
                && !introduces
                && !unknown.isEmpty()
                && unknown.equals(subjects)
                && Collections.disjoint(subjects, asked);
        return unrelated ? Optional.of(Flaw.UNRELATED) : Optional.empty();
    }

    private static boolean citesAfter(List<Claim> claims, int position) {
        return claims.stream()
                .skip(position + 1L)
                .anyMatch(claim -> !claim.cited().isEmpty());
    }

    /** With a plain space, "10 000" may be one number or two, and backs either reading. */
    private static Figures figuresOf(String source) {
        return Figures.in(source + "\n" + SPACE_IN_NUMBER.matcher(source).replaceAll(""));
    }

    /** The claim's own, or else the next, or else the last before it. */
    private static Set<Integer> nearestMarks(List<Claim> claims, int position) {
        return Stream.concat(claims.stream().skip(position), claims.subList(0, position).reversed().stream())
                .map(Claim::cited)
                .filter(cited -> !cited.isEmpty())
                .findFirst()
                .orElseThrow();
    }

    private static boolean quotesTruly(String claim, String source) {
        List<String> words = wordsOf(source);
        return QUOTATION
                .matcher(claim)
                .results()
                .flatMap(quotation -> OMISSION.splitAsStream(quotation.group()))
                .allMatch(part -> Collections.indexOfSubList(words, wordsOf(part)) >= 0);
    }

    /** Punctuation goes first, so that a code is only its parts, wherever a quotation cuts it. */
    private static List<String> wordsOf(String text) {
        return Analyser.foldedWords(text.replaceAll("\\p{P}", " "));
    }
}
