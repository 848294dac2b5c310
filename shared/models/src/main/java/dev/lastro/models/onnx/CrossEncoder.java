package dev.lastro.models.onnx;

import dev.lastro.models.ModelException;
import dev.lastro.models.Reranker;
import dev.lastro.models.tokens.FileTokenizer;
import dev.lastro.models.tokens.PairWindow;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;

/** A reranker in this process. Each pair is a task of its own, so one call uses every core. Its scores are logits. */
record CrossEncoder(
        String name, FileTokenizer tokenizer, PairWindow window, OnnxSession session, InferenceExecutor inference)
        implements Reranker {

    @Override
    public double[] scores(String query, List<String> passages, Duration timeout) {
        String asked = window.query(query);
        List<Callable<Double>> work = passages.stream()
                .<Callable<Double>>map(passage -> () -> score(asked, passage))
                .toList();
        return InferenceExecutor.runAll(name, work, inference::pair, timeout).stream()
                .mapToDouble(score -> score)
                .toArray();
    }

    double score(String query, String passage) {
        float[] logits = session.logits(tokenizer.encodePair(query, window.passage(passage, query)));
        if (logits.length != 1 || !Float.isFinite(logits[0])) {
            throw new ModelException(
                    name,
                    ModelException.Kind.MALFORMED_REPLY,
                    "it gives " + logits.length + " numbers for a pair, and a reranker gives one finite score");
        }
        return logits[0];
    }

    @Override
    public void close() {
        session.close();
        tokenizer.close();
    }
}
