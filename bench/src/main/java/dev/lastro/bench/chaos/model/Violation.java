package dev.lastro.bench.chaos.model;

/** A rule that a run broke, and how. */
public record Violation(Rule rule, String detail) {

    /** What must not happen. */
    public enum Rule {
        LOST_WRITE,
        STALE_PASSAGE,
        DOUBLED_PASSAGE,
        DELETED_DOCUMENT_BACK,
        MIXED_VERSIONS,
        FOREIGN_HIT,
        /** A reader found what its own version, or an acknowledged delete or restriction, denies them. */
        DENIED_HIT,
        DEAD_LETTER,
        /** A version that was never sent, or only ever refused. */
        UNSENT_WRITE,
        WRONG_REPLY,
        /** The run was too gentle, or too little succeeded, to show anything. */
        UNPROVEN
    }

    @Override
    public String toString() {
        return rule + ": " + detail;
    }
}
