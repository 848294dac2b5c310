package dev.lastro.text.grounding;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a verifier made of one statement.
 *
 * @param flaw null if it passed
 * @param quote what backs it; null if it did not pass, or if only the fixed rules have seen it
 */
public record ClaimVerdict(
        Assertion assertion, @Nullable Flaw flaw, @Nullable Quote quote) {

    /** Why a statement cannot be served. */
    public enum Flaw {
        UNKNOWN_PASSAGE,
        FIGURE,
        QUOTATION,
        ADDRESS,
        /** It rests on personal data that was redacted, which may be anybody's. */
        PLACEHOLDER,
        /** A verifier did not find it backed. */
        VERIFIER;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** A passage's own words. */
    public record Quote(int passage, String text) {}

    static ClaimVerdict passed(Assertion assertion, @Nullable Quote quote) {
        return new ClaimVerdict(assertion, null, quote);
    }

    static ClaimVerdict failed(Assertion assertion, Flaw flaw) {
        return new ClaimVerdict(assertion, flaw, null);
    }

    public Statement statement() {
        return assertion.statement();
    }

    public boolean supported() {
        return flaw == null;
    }

    /** What only frames the answer counts as a claim when it fails. */
    public boolean isClaim() {
        return assertion.role() == Assertion.Role.CLAIM || !supported();
    }

    /** Its own marks; or else the passage that was found to back it; or else those that it was held against. */
    public List<Integer> citations() {
        if (!statement().marks().isEmpty()) {
            return statement().marks();
        }
        return quote != null
                ? List.of(quote.passage())
                : assertion.cited().stream().map(CitedPassage::number).toList();
    }
}
