package dev.lastro.text.grounding;

import java.util.List;

/** Judges statements against the passages that they cite. */
public interface AnswerVerifier {

    /** A verdict for each, in their order. */
    List<ClaimVerdict> verify(AskedQuestion question, List<Assertion> assertions);
}
