package dev.lastro.models.graph;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** ModernBERT (Warner et al. 2024): rotary positions, gated feed-forward layers, and mostly local attention. */
final class ModernBert {

    /** Added to an attention score, it leaves that token no weight. */
    private static final float MASKED = -1e9f;

    /** How one kind of layer sees positions: the angles of its rotation, and the bias that limits its view. */
    private record View(String cosines, String sines, String bias) {}

    private final JsonNode config;
    private final Layers layers;
    private final GraphBuilder graph;
    private final int heads;
    private final String positions;

    ModernBert(JsonNode config, Layers layers) {
        this.config = config;
        this.layers = layers;
        this.graph = layers.graph();
        this.heads = config.path("num_attention_heads").asInt();
        this.positions = graph.input("position_ids");
    }

    String output() {
        String row = graph.toFloat(positions);
        String column = graph.apply("Transpose", row);
        View global = view(column, theta("global_rope_theta", "full_attention"), "");
        View local = view(column, theta("local_rope_theta", "sliding_attention"), slidingWindow(row, column));

        String hidden =
                layers.norm("embeddings.norm", layers.embedding("embeddings.tok_embeddings", graph.input("input_ids")));
        for (int i = 0; i < config.path("num_hidden_layers").asInt(); i++) {
            String name = "layers." + i + ".";
            View view = i % config.path("global_attn_every_n_layers").asInt(3) == 0 ? global : local;
            // The embeddings have just been normalised, so the first layer has no norm of its own.
            hidden = graph.apply(
                    "Add", hidden, attention(name, i == 0 ? hidden : layers.norm(name + "attn_norm", hidden), view));
            hidden = graph.apply("Add", hidden, feedForward(name, layers.norm(name + "mlp_norm", hidden)));
        }
        return layers.norm("final_norm", hidden);
    }

    private String attention(String name, String input, View view) {
        List<String> projected = graph.split(layers.linear(name + "attn.Wqkv", input), 3);
        UnaryOperator<String> rotated =
                vectors -> graph.apply("RotaryEmbedding", vectors, positions, view.cosines(), view.sines());
        return layers.linear(
                name + "attn.Wo",
                layers.attention(
                        rotated.apply(projected.get(0)),
                        rotated.apply(projected.get(1)),
                        projected.get(2),
                        heads,
                        view.bias()));
    }

    private String feedForward(String name, String input) {
        List<String> valueAndGate = graph.split(layers.linear(name + "mlp.Wi", input), 2);
        String activated = layers.activation(config.path("hidden_activation").asString("gelu"), valueAndGate.get(0));
        return layers.linear(name + "mlp.Wo", graph.apply("Mul", activated, valueAndGate.get(1)));
    }

    /** Transformers 5 moved it under {@code rope_parameters}. */
    private double theta(String field, String layerType) {
        JsonNode theta = config.has(field)
                ? config.path(field)
                : config.path("rope_parameters").path(layerType).path("rope_theta");
        if (!theta.isNumber()) {
            throw new IllegalArgumentException("its config.json has no " + field);
        }
        return theta.asDouble();
    }

    private View view(String column, double theta, String bias) {
        int pairs = config.path("hidden_size").asInt() / heads / 2;
        List<Float> frequencies = IntStream.range(0, pairs)
                .mapToObj(i -> (float) Math.pow(theta, -(double) i / pairs))
                .toList();
        String angles = graph.apply("Mul", column, graph.floats(frequencies));
        return new View(graph.apply("Cos", angles), graph.apply("Sin", angles), bias);
    }

    private String slidingWindow(String row, String column) {
        String distances = graph.apply("Abs", graph.apply("Sub", row, column));
        String isFar = graph.apply(
                "Greater",
                distances,
                graph.scalar(config.path("local_attention").asInt() / 2f));
        return graph.apply(
                "Unsqueeze", graph.apply("Where", isFar, graph.scalar(MASKED), graph.scalar(0)), graph.integers(0, 1));
    }
}
