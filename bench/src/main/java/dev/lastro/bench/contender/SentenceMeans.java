package dev.lastro.bench.contender;

import dev.lastro.bench.corpus.Recombiner;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Embeds a recombined document as the mean of MiniLM's vectors for its sentences, each of which is embedded once. A million
 * then take minutes in place of hours. A query is embedded by the model itself, every time.
 */
public final class SentenceMeans implements Function<String, float[]> {

    private final Map<String, float[]> sentences = new ConcurrentHashMap<>();
    private final MiniLm model;

    public SentenceMeans(MiniLm model) {
        this.model = model;
    }

    @Override
    public float[] apply(String text) {
        List<String> parts = Recombiner.partsOf(text);
        if (parts.size() == 1) {
            return model.embed(text);
        }
        // The model gives the sum of its tokens' vectors, so a longer sentence counts for more, as it does in a
        // passage.
        float[] sum = new float[MiniLm.DIMENSIONS];
        for (String part : parts) {
            float[] vector = sentences.computeIfAbsent(part, model::embed);
            for (int i = 0; i < sum.length; i++) {
                sum[i] += vector[i];
            }
        }
        return sum;
    }
}
