package dev.lastro.bench;

import static java.util.Objects.requireNonNull;

import dev.lastro.bench.corpus.BundledData;
import dev.lastro.bench.corpus.DataFolder;
import dev.lastro.bench.corpus.JudgedQuery;
import dev.lastro.bench.corpus.LabelledAnswer;
import dev.lastro.bench.corpus.Text;
import dev.lastro.bench.measure.Goal;
import dev.lastro.bench.measure.Report;
import dev.lastro.bench.measure.Sample;
import dev.lastro.bench.rig.Installation;
import dev.lastro.bench.rig.Waiting;
import dev.lastro.client.LastroClient;
import dev.lastro.client.RequestRefusedException;
import dev.lastro.client.model.ErrorCode;
import dev.lastro.client.model.VerifyReply;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;

/** The verifier's verdicts beside those of people, through {@code POST /v1/verify}. Each answer is sent once. */
final class AnswersBenchmark {

    private static final Duration TO_FETCH_THE_MODEL = Duration.ofMinutes(20);
    private static final int CLAIMS_TIMED = 5;

    private final LastroClient api;

    private AnswersBenchmark(LastroClient api) {
        this.api = api;
    }

    static void run(BenchOptions setting) {
        DataFolder data = setting.data();
        try (Installation installation = new Installation().with(Map.of("lastro.answers.timeout", "2m"))) {
            AnswersBenchmark benchmark = new AnswersBenchmark(
                    installation.start("api").awaitReady().client().withTimeout(Duration.ofMinutes(3)));
            Waiting.until("the verifier", TO_FETCH_THE_MODEL, benchmark::isReady);
            benchmark.measure("support-desk", data.grounding("support-desk"), 0.85, 0.85);
            benchmark.measure("FaQuAD, model-labelled", portuguese(data, (right, wrong) -> wrong), 0.85, 0.85);
            benchmark.measure(
                    "The same, the wrong sentence after the right",
                    portuguese(data, (right, wrong) -> right + " " + wrong),
                    0.85,
                    0.85);
            benchmark.measure("MT-RAG", data.grounding("mtrag"), 0.8, 0.72);
            benchmark.measure("ExpertQA", data.grounding("expertqa"), 0.85, 0.58);
        }
    }

    private boolean isReady() {
        try {
            api.verify("", List.of("The shop is open."), "The shop is open.");
            return true;
        } catch (RequestRefusedException e) {
            if (e.code() != ErrorCode.MODEL_UNAVAILABLE) {
                throw e;
            }
            return false;
        }
    }

    private void measure(String set, List<LabelledAnswer> answers, double servedGoal, double accuracyGoal) {
        Sample served = new Sample();
        Sample refused = new Sample();
        Sample millis = new Sample();
        int claims = 0;
        for (LabelledAnswer answer : answers) {
            long began = System.nanoTime();
            VerifyReply reply = api.verify(answer.question(), answer.passages(), answer.answer());
            millis.add((System.nanoTime() - began) / 1e6);
            claims += reply.claims().size();
            (answer.supported() ? served : refused).add(reply.supported() == answer.supported() ? 1 : 0);
        }
        Report.heading(
                "%s: %d answers, of which %d are right, with %d claims",
                set,
                answers.size(),
                answers.stream().filter(LabelledAnswer::supported).count(),
                claims);
        Report.figure("Right answers served", served.mean(), Goal.atLeast(servedGoal));
        Report.figure("Wrong answers refused", refused.mean(), "");
        Report.figure("Balanced accuracy", (served.mean() + refused.mean()) / 2, Goal.atLeast(accuracyGoal));
        Report.row("An answer", millis, "ms");
        Report.figure(
                "Five claims, at the mean time of one", CLAIMS_TIMED * millis.mean() * answers.size() / claims, "ms");
    }

    private static List<LabelledAnswer> portuguese(DataFolder data, BinaryOperator<String> altered) {
        Map<String, String> paragraphs = data.corpus("faquad").stream().collect(Collectors.toMap(Text::id, Text::body));
        List<JudgedQuery> questions = data.queries("faquad");
        List<LabelledAnswer> answers = new ArrayList<>();
        for (String line : BundledData.lines("faquad-answers.tsv")) {
            String[] row = line.split("\t", -1);
            JudgedQuery question = questions.stream()
                    .filter(it -> it.id().startsWith(row[0]))
                    .findFirst()
                    .orElseThrow(
                            () -> new IllegalArgumentException("faquad/queries.jsonl lacks the question " + row[0]));
            List<String> passages = List.of(requireNonNull(paragraphs.get(question.document())));
            answers.add(new LabelledAnswer(question.text(), passages, row[1], true));
            answers.add(new LabelledAnswer(question.text(), passages, altered.apply(row[1], row[2]), false));
        }
        return answers;
    }
}
