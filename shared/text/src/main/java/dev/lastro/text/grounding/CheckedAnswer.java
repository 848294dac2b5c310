package dev.lastro.text.grounding;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** An answer, with a verdict on each of its statements. */
public record CheckedAnswer(String text, List<ClaimVerdict> verdicts) {

    /** A sentence's closing stop, or a row's closing border. */
    private static final Pattern ENDING = Pattern.compile("[\\s.!?:|。]{0,8}$");

    public boolean supported() {
        return verdicts.stream().allMatch(ClaimVerdict::supported);
    }

    public List<ClaimVerdict> claims() {
        return verdicts.stream().filter(ClaimVerdict::isClaim).toList();
    }

    public List<ClaimVerdict> failures() {
        return verdicts.stream().filter(verdict -> !verdict.supported()).toList();
    }

    /** Every passage that a mark names or a claim relies on, in rising order. */
    public List<Integer> cited() {
        return verdicts.stream()
                .flatMap(verdict -> (verdict.isClaim()
                                ? verdict.citations()
                                : verdict.statement().marks())
                        .stream())
                .distinct()
                .sorted()
                .toList();
    }

    public boolean hasMarks() {
        return verdicts.stream()
                .anyMatch(verdict -> !verdict.statement().marks().isEmpty());
    }

    /** Whether all it says is that the passages have no answer. */
    public boolean onlyDisclaims() {
        return claims().isEmpty()
                && verdicts.stream()
                        .anyMatch(verdict ->
                                Framing.isDisclaimer(verdict.statement().text()));
    }

    /**
     * The text in one piece for each claim, from the end of the claim before it, and one more for what follows the last.
     * If the writer cited nothing, each claim gets the mark of the passage that backs it.
     */
    public List<String> pieces() {
        List<String> pieces = new ArrayList<>();
        int start = 0;
        for (ClaimVerdict claim : claims()) {
            String piece = text.substring(start, claim.statement().end());
            boolean getsMark =
                    !hasMarks() && claim.quote() != null && claim.statement().kind() != Statement.Kind.CODE;
            pieces.add(getsMark ? ENDING.matcher(piece).replaceFirst(" " + claim.citations() + "$0") : piece);
            start = claim.statement().end();
        }
        pieces.add(text.substring(start));
        return pieces;
    }
}
