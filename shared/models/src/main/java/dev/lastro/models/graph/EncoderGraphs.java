package dev.lastro.models.graph;

import tools.jackson.databind.JsonNode;

/** Chooses the architecture that a model's {@code config.json} names. Every graph takes one input, with no padding. */
public final class EncoderGraphs {

    private EncoderGraphs() {}

    /** The graph gives a vector for each token, or the logits if the weights have a classifier. */
    public static byte[] build(JsonNode config, Safetensors weights, boolean int8) {
        GraphBuilder graph = new GraphBuilder();
        Layers layers = new Layers(
                graph,
                weights,
                (float) config.path("layer_norm_eps")
                        .asDouble(config.path("norm_eps").asDouble(1e-5)),
                int8);
        String type = config.path("model_type").asString("not stated");
        return graph.build(
                switch (type) {
                    case "bert", "roberta", "xlm-roberta" -> new Bert(config, layers).output();
                    case "modernbert" -> new ModernBert(config, layers).output();
                    case "deberta-v2" -> new Deberta(config, layers).output();
                    default ->
                        throw new IllegalArgumentException(
                                "its model_type is " + type
                                        + ", and only bert, roberta, xlm-roberta, modernbert and deberta-v2 run from safetensors; use an ONNX export");
                });
    }
}
