package dev.lastro.text.grounding;

import dev.lastro.text.analysis.Analyser;
import dev.lastro.text.answer.Vocabulary;
import dev.lastro.text.figures.Derivations;
import dev.lastro.text.grounding.ClaimVerdict.Flaw;
import dev.lastro.text.redaction.Allowance;
import dev.lastro.text.redaction.PersonalData;
import dev.lastro.text.redaction.Redactor;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Refuses only on hard evidence: a passage, link, quotation or figure that has no source, or a placeholder. It understands nothing. */
record FixedRules(int passages) implements AnswerVerifier {

    /** Fewer words between quotation marks are a term, or irony. */
    private static final int QUOTATION_WORDS = 3;

    private static final Pattern QUOTATION = Pattern.compile("\"([^\"]+)\"|“([^”]+)”|«([^»]+)»");
    private static final Pattern CURRENCY = Pattern.compile("\\p{Sc}(?= ?\\d)|(?<=\\d ?)\\p{Sc}");
    private static final Pattern OMISSION = Pattern.compile("\\.{3}|…|\\[[^]]*]");
    private static final Pattern ADDRESS =
            Pattern.compile("(?i)(?:https?://|www\\.|(?<![\\w.+-])[\\w.+-]++@)[^\\s<>\"”)\\]]*[\\p{L}\\d]");

    /** "Step 2" numbers the answer's own parts, and "passage 2" its sources. */
    private static final Pattern ORDINAL = Pattern.compile(
            "(?iU)^(?:(?:step|option|part|passo|etapa|opção|paso) \\d\\d?\\b|\\d\\d?[.)] )|\\b(?:passage|trecho|pasaje)(?: id)? \\d\\d?\\b");

    @Override
    public List<ClaimVerdict> verify(AskedQuestion question, List<Assertion> assertions) {
        return assertions.stream()
                .map(assertion -> new ClaimVerdict(assertion, flawOf(assertion, question), null))
                .toList();
    }

    private @Nullable Flaw flawOf(Assertion assertion, AskedQuestion question) {
        Statement statement = assertion.statement();
        String known = assertion.source() + "\n" + question.stated();
        if (statement.marks().stream().anyMatch(number -> number < 1 || number > passages)) {
            return Flaw.UNKNOWN_PASSAGE;
        }
        if (restsOnAPlaceholder(assertion, question)) {
            return Flaw.PLACEHOLDER;
        }
        Stream<String> addresses = Stream.concat(
                statement.links().stream(),
                ADDRESS.matcher(statement.text()).results().map(MatchResult::group));
        if (!addresses.allMatch(address -> hasAddress(known, address))) {
            return Flaw.ADDRESS;
        }
        if (statement.kind() != Statement.Kind.CODE && !quotesTruly(statement.text(), known)) {
            return Flaw.QUOTATION;
        }
        Set<String> currencies = currenciesIn(known);
        if (statement.kind() != Statement.Kind.CODE
                && !currencies.isEmpty()
                && !currencies.containsAll(currenciesIn(statement.text()))) {
            return Flaw.FIGURE;
        }
        String prose = ORDINAL.matcher(ADDRESS.matcher(statement.text()).replaceAll(" "))
                .replaceAll("");
        return new Derivations(assertion.source(), question.stated(), prose).explainAll() ? null : Flaw.FIGURE;
    }

    /** It gives one, or the person's own data may be what one stands for: anywhere if it is asked about, or else in the claim's lines. */
    private static boolean restsOnAPlaceholder(Assertion assertion, AskedQuestion question) {
        if (!PersonalData.redactedIn(assertion.statement().text()).isEmpty()) {
            return true;
        }
        Set<PersonalData> inSource = PersonalData.redactedIn(assertion.source());
        if (inSource.isEmpty() || assertion.role() == Assertion.Role.FRAMING) {
            return false;
        }
        Set<String> words = Vocabulary.topics(assertion.meaning() + " " + question.asking());
        Set<PersonalData> inItsLine = PersonalData.redactedIn(
                Premise.covering(words, assertion.cited()).narrowed(words).text());
        return hasAnyOf(inSource, question.asking()) || hasAnyOf(inItsLine, question.stated());
    }

    private static boolean hasAnyOf(Set<PersonalData> kinds, String text) {
        return !Collections.disjoint(
                kinds, PersonalData.redactedIn(new Redactor(kinds, Allowance.DEFAULT).redact(text)));
    }

    private static Set<String> currenciesIn(String text) {
        return CURRENCY.matcher(text).results().map(MatchResult::group).collect(Collectors.toSet());
    }

    /** The start or the end of a longer host name is another host. */
    private static boolean hasAddress(String known, String address) {
        String start = address.contains("://") ? "" : "(?<![\\w.+-])";
        return Pattern.compile(
                        start + Pattern.quote(address.replaceFirst("(?<=.)/$", "")) + "(?![\\w-]|\\.\\w)",
                        Pattern.CASE_INSENSITIVE)
                .matcher(known)
                .find();
    }

    private static boolean quotesTruly(String statement, String known) {
        return QUOTATION
                .matcher(statement)
                .results()
                .flatMap(quotation -> OMISSION.splitAsStream(quotation.group()))
                .map(FixedRules::wordsOf)
                .allMatch(
                        part -> part.size() < QUOTATION_WORDS || Collections.indexOfSubList(wordsOf(known), part) >= 0);
    }

    /** Punctuation goes first, so that a code is only its parts, wherever a quotation cuts it. */
    static List<String> wordsOf(String text) {
        return Analyser.foldedWords(text.replaceAll("[\\p{P}`]", " "));
    }
}
