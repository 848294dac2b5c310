package dev.lastro.models.graph;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TypeProto;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Adds ONNX operators to a graph. Each method returns the name of its result. */
final class GraphBuilder {

    private static final int IR_VERSION = 8;
    private static final int OPSET = 17;

    /** The operators that ONNX Runtime adds to the standard ones. */
    private static final String RUNTIME_DOMAIN = "com.microsoft";

    private static final Set<String> RUNTIME_OPERATORS =
            Set.of("Gelu", "MultiHeadAttention", "RotaryEmbedding", "DynamicQuantizeMatMul");

    private final GraphProto.Builder graph = GraphProto.newBuilder().setName("encoder");
    private final Set<String> initializers = new HashSet<>();

    /** One row of integers, with an element for each token. */
    String input(String name) {
        TypeProto.Tensor.Builder type = graph.addInputBuilder()
                .setName(name)
                .getTypeBuilder()
                .getTensorTypeBuilder()
                .setElemType(TensorProto.DataType.INT64_VALUE);
        type.getShapeBuilder().addDimBuilder().setDimValue(1);
        type.getShapeBuilder().addDimBuilder().setDimParam("tokens");
        return name;
    }

    String initializer(TensorProto tensor) {
        if (initializers.add(tensor.getName())) {
            graph.addInitializer(tensor);
        }
        return tensor.getName();
    }

    String floats(List<Float> values) {
        return initializer(constant(TensorProto.DataType.FLOAT)
                .addDims(values.size())
                .addAllFloatData(values)
                .build());
    }

    String scalar(float value) {
        return initializer(
                constant(TensorProto.DataType.FLOAT).addFloatData(value).build());
    }

    String integers(long... values) {
        TensorProto.Builder tensor = constant(TensorProto.DataType.INT64).addDims(values.length);
        Arrays.stream(values).forEach(tensor::addInt64Data);
        return initializer(tensor.build());
    }

    String toFloat(String input) {
        return apply("Cast", Map.of("to", TensorProto.DataType.FLOAT_VALUE), input);
    }

    String apply(String operator, String... inputs) {
        return apply(operator, Map.of(), inputs);
    }

    /** An attribute is an {@code Integer}, a {@code Float} or a {@code long[]}. An empty name leaves out an optional input. */
    String apply(String operator, Map<String, ?> attributes, String... inputs) {
        return node(operator, 1, attributes, inputs).getFirst();
    }

    /** Into equal parts along the last axis. */
    List<String> split(String input, int parts) {
        return node("Split", parts, Map.of("axis", -1), input);
    }

    byte[] build(String output) {
        graph.addOutputBuilder()
                .setName(output)
                .getTypeBuilder()
                .getTensorTypeBuilder()
                .setElemType(TensorProto.DataType.FLOAT_VALUE);
        ModelProto.Builder model =
                ModelProto.newBuilder().setIrVersion(IR_VERSION).setGraph(graph);
        model.addOpsetImportBuilder().setVersion(OPSET);
        model.addOpsetImportBuilder().setDomain(RUNTIME_DOMAIN).setVersion(1);
        return model.build().toByteArray();
    }

    private List<String> node(String operator, int outputCount, Map<String, ?> attributes, String... inputs) {
        // ONNX Runtime's optimiser crashes on an empty name at the end of the list.
        int given = inputs.length;
        while (inputs[given - 1].isEmpty()) {
            given--;
        }
        String name = operator + graph.getNodeCount();
        List<String> outputs =
                IntStream.range(0, outputCount).mapToObj(i -> name + ":" + i).toList();
        NodeProto.Builder node = graph.addNodeBuilder()
                .setName(name)
                .setOpType(operator)
                .setDomain(RUNTIME_OPERATORS.contains(operator) ? RUNTIME_DOMAIN : "")
                .addAllInput(List.of(inputs).subList(0, given))
                .addAllOutput(outputs);
        attributes.forEach((key, value) -> set(node.addAttributeBuilder().setName(key), value));
        return outputs;
    }

    private static void set(AttributeProto.Builder attribute, Object value) {
        switch (value) {
            case Integer whole ->
                attribute.setType(AttributeProto.AttributeType.INT).setI(whole);
            case Float real ->
                attribute.setType(AttributeProto.AttributeType.FLOAT).setF(real);
            case long[] list ->
                Arrays.stream(list).forEach(attribute.setType(AttributeProto.AttributeType.INTS)::addInts);
            default -> throw new IllegalArgumentException("No attribute is a " + value.getClass());
        }
    }

    private TensorProto.Builder constant(TensorProto.DataType type) {
        return TensorProto.newBuilder()
                .setName("constant" + graph.getInitializerCount())
                .setDataType(type.getNumber());
    }
}
