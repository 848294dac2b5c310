package dev.lastro.bench;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.bench.contender.LastroCollection;
import dev.lastro.bench.corpus.JudgedQuery;
import dev.lastro.bench.measure.Report;
import dev.lastro.bench.measure.Sample;
import dev.lastro.bench.rig.Waiting;
import dev.lastro.client.model.AnswerReply;
import dev.lastro.client.model.TraceRecord;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** What becomes of questions that go to the chat model which the environment names, on SQuAD 2.0. */
final class GenerationBenchmark {

    private static final int QUESTIONS = 40;

    private GenerationBenchmark() {}

    static void run(BenchOptions setting) {
        String model = System.getenv("LASTRO_ANSWERS_MODEL");
        if (model == null) {
            Report.heading("generation was not run: it needs LASTRO_ANSWERS_MODEL, and that model's settings");
            return;
        }
        List<JudgedQuery> questions = new ArrayList<>(setting.data().queries("squad2"));
        Collections.shuffle(questions, new Random(1));
        try (BenchStack stack = new BenchStack(Map.of())) {
            LastroCollection lastro = stack.collection("minilm");
            lastro.add(setting.data().corpus("squad2"));
            Waiting.until(
                    "a first answer",
                    Duration.ofMinutes(20),
                    () -> !"model_unavailable"
                            .equals(lastro.ask(questions.getLast().text()).reason()));
            Report.heading("%d questions that have an answer, to %s", QUESTIONS, model);
            measure(
                    stack,
                    lastro,
                    questions.stream()
                            .filter(it -> !it.answers().isEmpty())
                            .limit(QUESTIONS)
                            .toList());
            Report.heading("%d that only look as if they had one", QUESTIONS / 2);
            measure(
                    stack,
                    lastro,
                    questions.stream()
                            .filter(it -> it.answers().isEmpty())
                            .limit(QUESTIONS / 2)
                            .toList());
        }
    }

    private static void measure(BenchStack stack, LastroCollection lastro, List<JudgedQuery> questions) {
        Map<String, Integer> outcomes = new TreeMap<>();
        Sample millis = new Sample();
        for (JudgedQuery question : questions) {
            AnswerReply reply = lastro.ask(question.text());
            TraceRecord trace =
                    stack.api().client().traces().find(reply.traceId()).orElseThrow();
            millis.add(trace.millis());
            String outcome = requireNonNullElse(reply.reason(), reply.status().label());
            outcomes.merge(
                    trace.stages().containsKey("repair") ? outcome + ", after a repair" : outcome, 1, Integer::sum);
            String answer = requireNonNullElse(reply.answer(), "").toLowerCase(Locale.ROOT);
            if (question.answers().stream().anyMatch(gold -> answer.contains(gold.toLowerCase(Locale.ROOT)))) {
                outcomes.merge("of the answered, with the labelled answer's words", 1, Integer::sum);
            }
        }
        outcomes.forEach((outcome, count) -> Report.figure(outcome, 100.0 * count / questions.size(), "% of all"));
        Report.row("A question", millis, "ms");
    }
}
