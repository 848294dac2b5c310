package dev.lastro.text.grounding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.text.grounding.ClaimVerdict.Flaw;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class AnswerCheckPropertiesTest {

    private static final List<String> SENTENCES = List.of(
            "Returns are free",
            "The refund takes 5 days",
            "The shop in St. Louis charges 2.50 a parcel",
            "The sign says \"Closed. Come back soon\" on Sundays",
            "A troca é grátis (veja o art. 5)");

    /** Every passage has every sentence, so that only the marks decide. */
    private static final List<String> PASSAGES = Collections.nCopies(4, String.join(". ", SENTENCES) + ".");

    /** One sentence as a model might write it, and the passages that it means to cite. */
    record Written(String text, Set<Integer> cited) {}

    @Property(seed = "1", tries = 500)
    void eachSentenceKeepsItsOwnMarksHoweverTheyAreWritten(
            @ForAll("sentences") List<Written> sentences, @ForAll("gaps") String gap) {
        String reply = sentences.stream().map(Written::text).collect(Collectors.joining(gap));

        assertThat(MarkdownStatements.in(reply).stream()
                        .map(statement -> Set.copyOf(statement.marks()))
                        .toList())
                .isEqualTo(sentences.stream().map(Written::cited).toList());
    }

    @Property(seed = "2", tries = 200)
    void aTrueReplyIsBackedExactlyWhenEveryMarkNamesAPassage(@ForAll("sentences") List<Written> sentences) {
        String reply = sentences.stream().map(Written::text).collect(Collectors.joining(" "));
        List<Integer> cited = sentences.stream()
                .flatMap(it -> it.cited().stream())
                .distinct()
                .sorted()
                .toList();
        boolean known = cited.getFirst() >= 1 && cited.getLast() <= PASSAGES.size();

        CheckedAnswer checked = check().check(reply).orElseThrow();
        assertThat(checked.cited()).isEqualTo(cited);
        assertThat(checked.supported()).isEqualTo(known);
    }

    @Property(seed = "3", tries = 1_000)
    void noNoiseCrashesTheCheckOrHidesAWordOrAnUnknownPassage(
            @ForAll("noise") String before, @ForAll("noise") String after) {
        assertThat(MarkdownStatements.in(before + " walrus " + after))
                .anyMatch(statement -> statement.text().contains("walrus"));
        assertThat(check().check(before + " Returns are free [9] " + after)
                        .orElseThrow()
                        .failures())
                .extracting(ClaimVerdict::flaw)
                .contains(Flaw.UNKNOWN_PASSAGE);
        check().check(before + after)
                .filter(CheckedAnswer::supported)
                .ifPresent(answer -> assertThat(answer.cited()).isSubsetOf(1, 2, 3, 4));
    }

    @Property(seed = "5", tries = 100)
    void whatIsReleasedWhileAnAnswerIsWrittenIsHowTheWholeBegins(
            @ForAll("sentences") List<Written> sentences, @ForAll("gaps") String gap) {
        String reply = sentences.stream().map(Written::text).collect(Collectors.joining(gap));
        AnswerCheck check = check();
        CheckedAnswer whole = check.check(reply).orElseThrow();

        assertThat(String.join("", whole.pieces())).isEqualTo(reply);
        for (int written = 0; written <= reply.length(); written++) {
            List<String> released = textsOf(check.checkStart(reply.substring(0, written)));
            assertThat(released).isEqualTo(textsOf(whole).subList(0, released.size()));
        }
    }

    @Property(seed = "4", tries = 100)
    void bothEndsOfARangeAreCitedWhicheverComesFirst(
            @ForAll @IntRange(max = 120) int first, @ForAll @IntRange(max = 120) int last) {
        assertThat(MarkdownStatements.in("Returns are free [" + first + "-" + last + "].")
                        .getFirst()
                        .marks())
                .contains(first, last);
    }

    @Provide
    Arbitrary<List<Written>> sentences() {
        Arbitrary<Set<Integer>> numbers = Arbitraries.of(1, 2, 3, 4, 1, 2, 3, 4, 0, 5, 12)
                .set()
                .ofMinSize(1)
                .ofMaxSize(3);
        Arbitrary<List<String>> styles = Arbitraries.of(
                List.of("[", ", ", "]"),
                List.of("[", "][", "]"),
                List.of("[", "] [", "]"),
                List.of("[[", ";", "]]"),
                List.of("[^", "][^", "]"),
                List.of("［", "，", "］"),
                List.of("【", "†source】【", "†source】"),
                List.of("[Passage ", " and ", "]"),
                List.of("(fontes ", " e ", ")"));
        Arbitrary<String> layouts = Arbitraries.of("%s %s.", "%s%s!", "%s.%s", "%s. %s");
        return Combinators.combine(Arbitraries.of(SENTENCES), numbers, styles, layouts)
                .as((sentence, cited, style, layout) -> {
                    String marks = cited.stream()
                            .map(String::valueOf)
                            .collect(Collectors.joining(style.get(1), style.get(0), style.get(2)));
                    return new Written(layout.formatted(sentence, marks), cited);
                })
                .list()
                .ofMinSize(1)
                .ofMaxSize(4);
    }

    @Provide
    Arbitrary<String> gaps() {
        return Arbitraries.of(" ", "\n", "\n\n", "\r\n");
    }

    @Provide
    Arbitrary<String> noise() {
        return Arbitraries.of(
                        "[",
                        "]",
                        "(",
                        ")",
                        "【",
                        "】",
                        "†",
                        "1",
                        "2",
                        "0",
                        "٣",
                        "²",
                        "99999999999",
                        "-",
                        ",",
                        ".",
                        "?",
                        "。",
                        "\"",
                        "“",
                        "«",
                        " ",
                        "\n",
                        "\n1. ",
                        "\n2) ",
                        "\u0001",
                        "\u00a0",
                        "\ud83d",
                        "$1",
                        "\\",
                        "source ",
                        "[1]",
                        "Returns are free")
                .list()
                .ofMaxSize(20)
                .map(parts -> String.join("", parts));
    }

    private static AnswerCheck check() {
        return new AnswerCheck(AskedQuestion.of("What are the rules?"), PASSAGES, List.of());
    }

    private static List<String> textsOf(CheckedAnswer answer) {
        return answer.claims().stream().map(claim -> claim.statement().text()).toList();
    }
}
