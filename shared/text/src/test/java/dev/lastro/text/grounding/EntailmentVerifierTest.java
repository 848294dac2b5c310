package dev.lastro.text.grounding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.text.grounding.EntailmentVerifier.Probabilities;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How the model's probabilities become verdicts. The tests of the server run the real model. */
class EntailmentVerifierTest {

    private static final String TRUE = "Parcels leave on Mondays [1].";
    private static final String DOUBTED = "The courier rings twice [1].";
    private static final String PASSAGE = "Parcels leave on Mondays. A courier brings them to the door, rings twice, "
            + "and waits on the step for a signature. "
            + "Whatever the weather or the hour, a courier won't leave parcels with the neighbours. "
            + "Keep the receipt and the box. ".repeat(20);

    @Test
    void aLikelyContradictionRefusesTheOpeningClaimAndOnlyASureOneALaterClaim() {
        assertThat(verdicts(DOUBTED + " " + TRUE, new Probabilities(0, 0.9))).containsExactly(false, true);
        assertThat(verdicts(TRUE + " " + DOUBTED, new Probabilities(0, 0.9))).containsExactly(true, true);
        assertThat(verdicts(TRUE + " " + DOUBTED, new Probabilities(0, 0.96))).containsExactly(true, false);
    }

    @Test
    void aNeutralClaimStandsOnlyInThePassagesOwnWords() {
        assertThat(verdicts(DOUBTED, new Probabilities(0, 0))).containsExactly(true);
        assertThat(verdicts("The courier sings opera [1].", new Probabilities(0, 0)))
                .containsExactly(false);
    }

    @Test
    void aNeutralClaimMayNotAffirmWhatItsPassageDenies() {
        assertThat(verdicts("A courier could leave parcels with the neighbours [1].", new Probabilities(0, 0)))
                .containsExactly(false);
        assertThat(verdicts(TRUE + " The courier likes neighbours [1].", new Probabilities(0.2, 0)))
                .containsExactly(true, false);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Does the courier ring?", "Does the courier ring where I live?"})
    void aYesOrANoWithNoReasonNeedsTheModelToBeCertain(String question) {
        assertThat(verdicts(question, "Yes [1].", new Probabilities(0.9, 0))).containsExactly(false);
        assertThat(verdicts(question, "Yes [1].", new Probabilities(0.96, 0))).containsExactly(true);
        assertThat(verdicts(question, "No [1].", new Probabilities(0, 0.9))).containsExactly(false);
        assertThat(verdicts(question, "No [1].", new Probabilities(0, 0.96))).containsExactly(true);
        assertThat(verdicts(question, "Yes, the courier rings twice [1].", new Probabilities(0.9, 0)))
                .containsExactly(true);
    }

    private static List<Boolean> verdicts(String answer, Probabilities onTheCourier) {
        return verdicts("How do parcels come?", answer, onTheCourier);
    }

    private static List<Boolean> verdicts(String question, String answer, Probabilities onTheCourier) {
        EntailmentVerifier verifier = new EntailmentVerifier(inferences -> inferences.stream()
                .map(inference -> inference.hypothesis().contains("courier") ? onTheCourier : new Probabilities(1, 0))
                .toList());
        return new AnswerCheck(AskedQuestion.of(question), List.of(PASSAGE), List.of(verifier))
                .check(answer).orElseThrow().claims().stream()
                        .map(ClaimVerdict::supported)
                        .toList();
    }
}
