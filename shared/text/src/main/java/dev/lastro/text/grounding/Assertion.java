package dev.lastro.text.grounding;

import java.util.List;
import java.util.stream.Collectors;

/**
 * A statement as it is to be judged.
 *
 * @param cited what it is held against
 * @param meaning what it asserts, apart from a yes or a no, with what it needs from its surroundings; may be empty
 * @param opens whether it is the first claim, which most often is the answer itself
 */
public record Assertion(
        Statement statement, Role role, List<CitedPassage> cited, String meaning, Reply reply, boolean opens) {

    public enum Role {
        /** Must be backed. */
        CLAIM,
        /** Leads in to claims with a sentence of its own, which must not be contradicted. */
        PREFACE,
        /** A heading, a courtesy or the like. Only the fixed rules apply. */
        FRAMING
    }

    /** Whether it answers the question with a yes or a no. */
    public enum Reply {
        YES,
        NO,
        NEITHER
    }

    /** The text of its passages, less what is struck out in them. */
    String source() {
        return cited.stream().map(CitedPassage::unstruck).collect(Collectors.joining("\n"));
    }
}
