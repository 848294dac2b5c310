package dev.lastro.models.graph;

import ai.onnx.proto.OnnxMl.TensorProto;
import java.util.Map;

/** The layers that transformers share, each over the weights that PyTorch saved under its name. */
record Layers(GraphBuilder graph, Safetensors weights, float epsilon, boolean int8) {

    /** Seven bits: with eight, the products overflow on a processor that has AVX2 and no VNNI. */
    private static final float LARGEST_QUANTISED = 63;

    /** The table stays in its file, and only the rows that are looked up are read. */
    String embedding(String name, String ids) {
        return graph.toFloat(graph.apply("Gather", graph.initializer(weights.tensor(name + ".weight")), ids));
    }

    String linear(String name, String input) {
        String matrix = graph.apply("Transpose", weight(name + ".weight"));
        String product = int8 ? quantisedProduct(input, matrix) : graph.apply("MatMul", input, matrix);
        return weights.has(name + ".bias") ? graph.apply("Add", product, weight(name + ".bias")) : product;
    }

    String norm(String name, String input) {
        String bias = weights.has(name + ".bias") ? weight(name + ".bias") : "";
        return graph.apply("LayerNormalization", Map.of("epsilon", epsilon), input, weight(name + ".weight"), bias);
    }

    /** The bias is added to the attention scores; empty for none. */
    String attention(String queries, String keys, String values, int heads, String bias) {
        return graph.apply("MultiHeadAttention", Map.of("num_heads", heads), queries, keys, values, "", "", bias);
    }

    /** The rest of a BERT layer: the attention's projection and the feed-forward block, each added to its input and normalised. */
    String afterAttention(String name, String input, String attended, String activation) {
        String mixed = norm(
                name + "attention.output.LayerNorm",
                graph.apply("Add", input, linear(name + "attention.output.dense", attended)));
        String widened = activation(activation, linear(name + "intermediate.dense", mixed));
        return norm(name + "output.LayerNorm", graph.apply("Add", mixed, linear(name + "output.dense", widened)));
    }

    String activation(String kind, String input) {
        return switch (kind) {
            case "gelu" -> graph.apply("Gelu", input);
            case "silu" -> graph.apply("Mul", input, graph.apply("Sigmoid", input));
            default -> throw new IllegalArgumentException("its activation is " + kind + ", and not gelu or silu");
        };
    }

    String weight(String name) {
        return graph.toFloat(graph.initializer(weights.tensor(name)));
    }

    /** Each column has its own scale. The matrix is constant, so ONNX Runtime rounds it once, as it loads the graph. */
    private String quantisedProduct(String input, String matrix) {
        String largest =
                graph.apply("ReduceMax", Map.of("axes", new long[] {0}, "keepdims", 0), graph.apply("Abs", matrix));
        String scale = graph.apply(
                "Max", graph.apply("Div", largest, graph.scalar(LARGEST_QUANTISED)), graph.scalar(Float.MIN_NORMAL));
        String rounded = graph.apply("Round", graph.apply("Div", matrix, scale));
        return graph.apply(
                "DynamicQuantizeMatMul",
                input,
                graph.apply("Cast", Map.of("to", TensorProto.DataType.INT8_VALUE), rounded),
                scale);
    }
}
