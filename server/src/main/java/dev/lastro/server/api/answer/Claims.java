package dev.lastro.server.api.answer;

import dev.lastro.client.model.Claim;
import dev.lastro.client.model.ClaimEvent;
import dev.lastro.text.grounding.CheckedAnswer;
import dev.lastro.text.grounding.ClaimVerdict;
import java.util.List;
import java.util.stream.IntStream;

/** Turns verdicts into the claims of a reply. */
final class Claims {

    private Claims() {}

    static Claim of(ClaimVerdict verdict) {
        return new Claim(
                verdict.statement().text(),
                verdict.citations(),
                verdict.supported(),
                verdict.quote() == null ? null : verdict.quote().text(),
                verdict.flaw() == null ? null : verdict.flaw().label());
    }

    /** Those before the first that failed, each with its piece of the text. */
    static List<ClaimEvent> verifiedIn(CheckedAnswer answer) {
        List<ClaimVerdict> claims = answer.claims();
        List<String> pieces = answer.pieces();
        return IntStream.range(0, claims.size())
                .takeWhile(index -> claims.get(index).supported())
                .mapToObj(index -> new ClaimEvent(index, pieces.get(index), of(claims.get(index))))
                .toList();
    }
}
