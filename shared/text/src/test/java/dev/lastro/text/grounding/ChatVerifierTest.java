package dev.lastro.text.grounding;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChatVerifierTest {

    private final List<String> inputs = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1 | SUPPORTED | Refunds take 5 days.\n2 | UNSUPPORTED",
                "**Claim 1**: supported: \"refunds take 5 days\"\n- 2. Unsupported"
            })
    void oneCallJudgesEveryClaimAndTheQuoteIsThePassagesOwn(String verdicts) {
        List<ClaimVerdict> claims = judge(verdicts);

        assertThat(claims).extracting(ClaimVerdict::supported).containsExactly(true, false);
        assertThat(claims.getFirst().quote()).isEqualTo(new ClaimVerdict.Quote(1, "Refunds take 5 days."));
        assertThat(inputs).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "SUPPORTED",
                "1 | SUPPORTED",
                "1 | SUPPORTED | Money comes back within a working week.",
                "1 | SUPPORTED | Parcels leave on Mondays.",
                "1 | SUPPORTED | Refunds take 5 days.\n1 | UNSUPPORTED"
            })
    void aClaimFailsWithoutOneVerdictAndAQuoteFromWhatItCites(String verdicts) {
        assertThat(judge(verdicts)).noneMatch(ClaimVerdict::supported);
    }

    private List<ClaimVerdict> judge(String verdicts) {
        ChatVerifier verifier = new ChatVerifier(input -> {
            inputs.add(input);
            return verdicts;
        });
        return new AnswerCheck(
                        AskedQuestion.of("How long do refunds take?"),
                        List.of("Refunds take 5 days. Keep the receipt.", "Parcels leave on Mondays."),
                        List.of(verifier))
                .check("A refund takes 5 days [1]. It is paid in cash [1].")
                .orElseThrow()
                .claims();
    }
}
