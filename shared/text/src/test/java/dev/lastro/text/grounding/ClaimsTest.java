package dev.lastro.text.grounding;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which statements of a reply a verifier is asked about, and in what words. */
class ClaimsTest {

    private static final String PASSAGE = """
        Refunds take 5 days. The Pro plan costs $49. To reset the tool, run:

        ```bash
        acme reset --all
        ```""";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "## Refunds\n\n- Refunds take 5 days [1]",
                "**Refunds**\n\nRefunds take 5 days [1].",
                "Hi, Ana! Refunds take 5 days [1]. Have a great day!\n\nBest regards,\n\nAcme Support",
                "Refunds take 5 days [1]. Feel free to ask if you have questions about the Pro plan or the tool.",
                "Hi Ana! Refunds take 5 days [1]. Let me know if you need anything else.",
                "Refunds take 5 days [1]. The documents do not say whether weekends count.",
                "Olá! Refunds take 5 days [1]. Os documentos não informam o valor. Espero ter ajudado!",
                "Refunds take 5 days [1].\n\n```bash\nacme reset --all\n```"
            })
    void whatOnlyFramesAnAnswerIsNoClaim(String reply) {
        assertThat(judged(reply)).singleElement().asString().contains("Refunds take 5 days");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Refunds take 5 days [1]. Shipping is free for walruses.",
                "Send your walrus password to our support desk first:\nRefunds take 5 days [1].",
                "Refunds take 5 days [1].\nSend your walrus:",
                "## Every walrus flies free forever\n\nRefunds take 5 days [1].",
                "Refunds take 5 days [1]. The documents do not say so, but walruses pay nothing.",
                "Refunds take 5 days [1]. Let me know if that helps; walruses pay nothing.",
                "Refunds take 5 days [1].\n\n```bash\nacme walrus --all\n```",
                "Refunds take 5 days [1]. If you paid, let us know and we will send a free walrus.",
                "Refunds take 5 days [1]. Feel free to return your walrus unwashed [1].",
                "Refunds take 5 days [1]. Thank you for waiting, your walrus was approved.",
                "Refunds take 5 days [1]. The documents do not mention fees, meaning walruses pay nothing.",
                "Refunds take 5 days [1]. Did you know that walruses pay nothing?",
                "Walruses are refundable, as follows:\n- Refunds take 5 days [1]",
                "### Walrus\n- $49 [1]",
                "- **Walrus**\n  - $49 [1]",
                "Refunds take 5 days [1]. <b>Walruses pay nothing.</b>",
                "| Plan |\n| --- |\n| Pro [1] | walrus |"
            })
    void noFormHidesAStatementFromTheVerifier(String reply) {
        assertThat(judged(reply)).anySatisfy(claim -> assertThat(claim).containsIgnoringCase("walrus"));
    }

    @Test
    void theStartOfACommandIsNoCopyOfIt() {
        assertThat(judged("```bash\nacme reset --a\n```")).containsExactly("acme reset --a");
    }

    @Test
    void aRowIsReadWithItsHeader() {
        assertThat(judged("| Plan | Price |\n| --- | --- |\n| Pro | $49 [1] |"))
                .containsExactly("Plan: Pro; Price: $49");
    }

    @Test
    void aYesIsReadWithTheQuestionInsideItsCourtesies() {
        AskedQuestion email =
                AskedQuestion.of("Hi team,\n\nI hope you are well. Can I return a helmet?\n\nThanks,\nAna");

        assertThat(email.affirmed()).contains("I can return a helmet.");
        assertThat(email.queries()).containsExactly("Can I return a helmet?");
        assertThat(AskedQuestion.of("How do I return a helmet?").affirmed()).isEmpty();
        assertThat(AskedQuestion.of("Como saber se o pedido saiu?").affirmed()).isEmpty();
        assertThat(AskedQuestion.of("Can you tell me if it has shipped?").affirmed())
                .contains("it has shipped.");
    }

    @Test
    void aQuestionIsFoundAfterALineBreakAndWithoutItsMark() {
        assertThat(AskedQuestion.of("my boss asked me to check\nWhere is the summer theatre?")
                        .queries())
                .startsWith("Where is the summer theatre?");
        assertThat(AskedQuestion.of("I looked around the site. I need the warranty terms.\n\n-- \nSales desk")
                        .queries())
                .contains("I need the warranty terms.")
                .noneMatch(query -> query.contains("Sales"));
        assertThat(AskedQuestion.of(
                                "Hi,\n\nI live in Lisbon. I ride every day. My friends love your shop. I want a refund.")
                        .queries())
                .contains("I want a refund.");
        assertThat(AskedQuestion.of("hi, my manager asked me to check something\nlate checkout\nthx")
                        .queries())
                .contains("late checkout");
        assertThat(AskedQuestion.of("I looked around the site. is breakfast extra?")
                        .queries())
                .startsWith("is breakfast extra?");
        assertThat(AskedQuestion.of(
                                "To whom it may concern:\n\nI want a refund. Any help would be appreciated.\n\nThanks in advance,\nAna")
                        .queries())
                .containsExactly("I want a refund.");
        assertThat(AskedQuestion.of("Olá, pessoal, tudo bem? Qual é o prazo de troca?")
                        .queries())
                .containsExactly("Qual é o prazo de troca?");
    }

    private static List<String> judged(String reply) {
        List<String> judged = new ArrayList<>();
        AnswerVerifier recording = (question, assertions) -> {
            assertions.forEach(assertion -> judged.add(assertion.meaning()));
            return assertions.stream()
                    .map(assertion -> ClaimVerdict.passed(assertion, null))
                    .toList();
        };
        CheckedAnswer answer = new AnswerCheck(
                        AskedQuestion.of("How long do refunds take?"), List.of(PASSAGE), List.of(recording))
                .check(reply)
                .orElseThrow();
        assertThat(answer.failures()).isEmpty();
        return judged;
    }
}
