package dev.lastro.models.graph;

import java.util.Map;
import java.util.stream.LongStream;
import tools.jackson.databind.JsonNode;

/** DeBERTa v2 and v3 (He et al. 2021), whose attention sees the distance between two tokens, and not their positions. */
final class Deberta {

    /** A score has three terms: content to content, content to distance, and distance to content. */
    private static final int TERMS = 3;

    private final JsonNode config;
    private final Layers layers;
    private final GraphBuilder graph;
    private final int heads;
    private final int headSize;
    private final int buckets;

    Deberta(JsonNode config, Layers layers) {
        this.config = config;
        this.layers = layers;
        this.graph = layers.graph();
        this.heads = config.path("num_attention_heads").asInt();
        this.headSize = config.path("hidden_size").asInt() / heads;
        this.buckets = config.path("position_buckets").asInt(0);
    }

    /** The classifier's logits. */
    String output() {
        if (buckets <= 0
                || !config.path("share_att_key").asBoolean(false)
                || config.path("position_biased_input").asBoolean(true)
                || config.path("conv_kernel_size").asInt(0) > 0) {
            throw new IllegalArgumentException("it is not laid out as DeBERTa v3; use an ONNX export");
        }
        String distances =
                layers.norm("deberta.encoder.LayerNorm", layers.weight("deberta.encoder.rel_embeddings.weight"));
        String bucketOfPair = bucketOfEachPair();
        String hidden = layers.norm(
                "deberta.embeddings.LayerNorm",
                layers.embedding("deberta.embeddings.word_embeddings", graph.input("input_ids")));
        for (int i = 0; i < config.path("num_hidden_layers").asInt(); i++) {
            String name = "deberta.encoder.layer." + i + ".";
            hidden = layers.afterAttention(
                    name,
                    hidden,
                    attention(name + "attention.self.", hidden, distances, bucketOfPair),
                    config.path("hidden_act").asString("gelu"));
        }
        String firstToken = graph.apply("Gather", Map.of("axis", 1), hidden, graph.integers(0));
        return layers.linear(
                "classifier",
                layers.activation(
                        config.path("pooler_hidden_act").asString("gelu"), layers.linear("pooler.dense", firstToken)));
    }

    private String attention(String name, String input, String distances, String bucketOfPair) {
        String queries = layers.linear(name + "query_proj", input);
        String keys = layers.linear(name + "key_proj", input);
        String toDistance = graph.apply(
                "MatMul", byHead(queries, 0, 2, 1, 3), byHead(layers.linear(name + "key_proj", distances), 0, 2, 3, 1));
        String fromDistance = graph.apply(
                "MatMul", byHead(layers.linear(name + "query_proj", distances), 0, 2, 1, 3), byHead(keys, 0, 2, 3, 1));
        float scale = (float) (1 / Math.sqrt((double) headSize * TERMS));
        String bias = graph.apply(
                "Add",
                graph.apply("GatherElements", Map.of("axis", 3), toDistance, bucketOfPair),
                graph.apply("GatherElements", Map.of("axis", 2), fromDistance, bucketOfPair));
        return graph.apply(
                "MultiHeadAttention",
                Map.of("num_heads", heads, "scale", scale),
                queries,
                keys,
                layers.linear(name + "value_proj", input),
                "",
                "",
                graph.apply("Mul", bias, graph.scalar(scale)));
    }

    /** Reorders the axes of batch, row, head and element. */
    private String byHead(String rows, long... order) {
        return graph.apply(
                "Transpose",
                Map.of("perm", order),
                graph.apply("Reshape", rows, graph.integers(1, -1, heads, headSize)));
    }

    /** For each head, query and key, the row of the distances' table. */
    private String bucketOfEachPair() {
        int longest = config.path("max_position_embeddings").asInt();
        String row = graph.input("position_ids");
        String offsets =
                graph.apply("Add", graph.apply("Sub", graph.apply("Transpose", row), row), graph.integers(longest));
        long[] table = LongStream.rangeClosed(-longest, longest)
                .map(distance -> Math.clamp(bucket(distance, longest) + buckets, 0, 2 * buckets - 1))
                .toArray();
        return graph.apply(
                "Expand", graph.apply("Gather", graph.integers(table), offsets), graph.integers(1, heads, 1, 1));
    }

    /** Near distances each have their own, and far ones share them on a logarithmic scale. */
    private long bucket(long distance, int longest) {
        double near = buckets / 2.0;
        if (Math.abs(distance) <= near) {
            return distance;
        }
        double far = Math.ceil(Math.log(Math.abs(distance) / near) / Math.log((longest - 1) / near) * (near - 1));
        return Long.signum(distance) * (long) (near + far);
    }
}
