package dev.lastro.text.grounding;

import static java.util.Objects.requireNonNull;

import dev.lastro.text.answer.Vocabulary;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Holds answers to one question against its passages. It remembers its verdicts, and is for one thread. */
public final class AnswerCheck {

    /** Bounds what one answer can cost. */
    public static final int MAX_STATEMENTS = 200;

    /** After this, no mark can be added to the last sentence by what is still to come. */
    private static final Pattern CLOSED = Pattern.compile("(?s).*(?:[\\]］】)][.!。] ?|\\n)");

    private final AskedQuestion question;
    private final List<CitedPassage> passages;
    private final List<Stage> stages;

    private record Stage(AnswerVerifier verifier, Map<Assertion, ClaimVerdict> known) {}

    /** The passages are cleaned text, and are numbered from 1. The verifiers see only what the fixed rules pass. */
    public AnswerCheck(AskedQuestion question, List<String> passages, List<AnswerVerifier> verifiers) {
        this.question = question;
        this.passages = IntStream.range(0, passages.size())
                .mapToObj(i -> new CitedPassage(i + 1, passages.get(i)))
                .toList();
        this.stages = Stream.concat(Stream.of(new FixedRules(passages.size())), verifiers.stream())
                .map(verifier -> new Stage(verifier, new HashMap<>()))
                .toList();
    }

    /** Empty if the answer has over {@link #MAX_STATEMENTS}. */
    public Optional<CheckedAnswer> check(String answer) {
        return statementsOf(answer).map(statements -> check(answer, statements, stages));
    }

    /** The part of {@link #check} that needs only the processor, for a caller that admits such work apart. */
    public Optional<CheckedAnswer> applyRules(String answer) {
        passages.forEach(CitedPassage::lines);
        return statementsOf(answer).map(statements -> check(answer, statements, stages.subList(0, 1)));
    }

    /** Checks an answer that is still being written, as far as its last whole statement that has a mark. */
    public CheckedAnswer checkStart(String start) {
        List<Statement> statements = MarkdownStatements.in(start);
        int whole = Math.min(statements.size(), MAX_STATEMENTS);
        if (whole == statements.size() && whole > 0 && !CLOSED.matcher(start).matches()) {
            whole--;
        }
        while (whole > 0 && !standsAlone(statements.get(whole - 1))) {
            whole--;
        }
        return check(start, statements.subList(0, whole), stages);
    }

    /** What follows a statement can still give it a mark, or explain its yes. */
    private static boolean standsAlone(Statement statement) {
        return !statement.marks().isEmpty()
                && !Vocabulary.topics(statement.text()).isEmpty();
    }

    private static Optional<List<Statement>> statementsOf(String answer) {
        return Optional.of(MarkdownStatements.in(answer)).filter(statements -> statements.size() <= MAX_STATEMENTS);
    }

    /** Each statement gets the verdict of the last stage that it reaches. */
    private CheckedAnswer check(String answer, List<Statement> statements, List<Stage> toPass) {
        List<Assertion> open = new Assertions(question, passages, statements).list();
        Map<Assertion, ClaimVerdict> verdicts = new LinkedHashMap<>();
        for (Stage stage : toPass) {
            List<Assertion> unseen = open.stream()
                    .filter(assertion -> !stage.known().containsKey(assertion))
                    .toList();
            if (!unseen.isEmpty()) {
                stage.verifier()
                        .verify(question, unseen)
                        .forEach(verdict -> stage.known().put(verdict.assertion(), verdict));
            }
            open.forEach(assertion ->
                    verdicts.put(assertion, requireNonNull(stage.known().get(assertion))));
            open = open.stream()
                    .filter(assertion -> assertion.role() != Assertion.Role.FRAMING
                            && requireNonNull(verdicts.get(assertion)).supported())
                    .toList();
        }
        return new CheckedAnswer(answer, List.copyOf(verdicts.values()));
    }
}
