package dev.lastro.models.onnx;

import dev.lastro.models.EntailmentModel;
import dev.lastro.models.ModelException;
import dev.lastro.models.tokens.FileTokenizer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/**
 * A classifier for natural-language inference in this process.
 *
 * @param labels the names of its outputs, in lower case
 */
record OnnxEntailment(
        String name,
        List<String> labels,
        int length,
        FileTokenizer tokenizer,
        OnnxSession session,
        InferenceExecutor inference)
        implements EntailmentModel {

    private static final int SPECIAL_TOKENS = 4;

    static List<String> labelsIn(JsonNode config) {
        JsonNode names = config.path("id2label");
        List<String> labels = IntStream.range(0, names.size())
                .mapToObj(id -> names.path(Integer.toString(id)).asString("").toLowerCase(Locale.ROOT))
                .toList();
        if (!labels.containsAll(List.of("entailment", "contradiction"))) {
            throw new IllegalArgumentException("id2label in its config.json lacks entailment or contradiction");
        }
        return labels;
    }

    /** A few pairs are submitted at a time, so that a long answer takes turns with the others. */
    @Override
    public List<Probabilities> judge(List<Pair> pairs, Duration timeout) {
        long began = System.nanoTime();
        int atOnce = 2 * Runtime.getRuntime().availableProcessors();
        List<Probabilities> judged = new ArrayList<>();
        for (int from = 0; from < pairs.size(); from += atOnce) {
            List<Callable<Probabilities>> work = pairs.subList(from, Math.min(from + atOnce, pairs.size())).stream()
                    .<Callable<Probabilities>>map(pair -> () -> judge(pair))
                    .toList();
            judged.addAll(InferenceExecutor.runAll(
                    name, work, inference::claim, timeout.minusNanos(System.nanoTime() - began)));
        }
        return judged;
    }

    /** A hypothesis is never cut, as its end would pass unread. One that leaves the premise no room is undecided. */
    Probabilities judge(Pair pair) {
        int room = length - SPECIAL_TOKENS - tokenizer.count(pair.hypothesis());
        if (room <= 0) {
            return new Probabilities(0, 0);
        }
        float[] logits = session.logits(tokenizer.encodePair(tokenizer.start(pair.premise(), room), pair.hypothesis()));
        double[] odds = IntStream.range(0, logits.length)
                .mapToDouble(i -> Math.exp(logits[i]))
                .toArray();
        double sum = Arrays.stream(odds).sum();
        if (odds.length != labels.size() || !Double.isFinite(sum)) {
            throw new ModelException(
                    name, ModelException.Kind.MALFORMED_REPLY, "it does not give one finite score for each label");
        }
        return new Probabilities(odds[labels.indexOf("entailment")] / sum, odds[labels.indexOf("contradiction")] / sum);
    }

    @Override
    public void close() {
        session.close();
        tokenizer.close();
    }
}
