package dev.lastro.models.graph;

import java.util.Map;
import tools.jackson.databind.JsonNode;

/** BERT (Devlin et al. 2019), and RoBERTa, which numbers its positions and names its classifier differently. */
final class Bert {

    private final JsonNode config;
    private final Layers layers;
    private final GraphBuilder graph;
    private final boolean isRoberta;

    /** A model that was saved with a head has its encoder's weights under a prefix. */
    private final String prefix;

    Bert(JsonNode config, Layers layers) {
        this.config = config;
        this.layers = layers;
        this.graph = layers.graph();
        this.isRoberta = !config.path("model_type").asString().equals("bert");
        this.prefix = layers.weights().has("embeddings.word_embeddings.weight") ? "" : isRoberta ? "roberta." : "bert.";
    }

    String output() {
        if (!config.path("position_embedding_type").asString("absolute").equals("absolute")) {
            throw new IllegalArgumentException("its positions are not absolute; use an ONNX export");
        }
        String hidden = embeddings();
        for (int i = 0; i < config.path("num_hidden_layers").asInt(); i++) {
            hidden = layer(prefix + "encoder.layer." + i + ".", hidden);
        }
        String classifier = isRoberta ? "classifier.out_proj" : "classifier";
        if (!layers.weights().has(classifier + ".weight")) {
            return hidden;
        }
        String firstToken = graph.apply("Gather", Map.of("axis", 1), hidden, graph.integers(0));
        String pooled = graph.apply(
                "Tanh", layers.linear(isRoberta ? "classifier.dense" : prefix + "pooler.dense", firstToken));
        return layers.linear(classifier, pooled);
    }

    private String embeddings() {
        String name = prefix + "embeddings.";
        long firstPosition = isRoberta ? config.path("pad_token_id").asLong(1) + 1 : 0;
        String positions = graph.apply("Add", graph.input("position_ids"), graph.integers(firstPosition));
        return layers.norm(
                name + "LayerNorm",
                graph.apply(
                        "Sum",
                        layers.embedding(name + "word_embeddings", graph.input("input_ids")),
                        layers.embedding(name + "position_embeddings", positions),
                        layers.embedding(name + "token_type_embeddings", graph.input("token_type_ids"))));
    }

    private String layer(String name, String input) {
        String attended = layers.attention(
                layers.linear(name + "attention.self.query", input),
                layers.linear(name + "attention.self.key", input),
                layers.linear(name + "attention.self.value", input),
                config.path("num_attention_heads").asInt(),
                "");
        return layers.afterAttention(
                name, input, attended, config.path("hidden_act").asString("gelu"));
    }
}
