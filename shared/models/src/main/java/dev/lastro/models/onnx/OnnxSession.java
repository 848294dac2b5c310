package dev.lastro.models.onnx;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import ai.onnxruntime.OrtSession.SessionOptions;
import dev.lastro.models.ModelException;
import dev.lastro.models.ModelException.Kind;
import dev.lastro.models.ModelSettings.Pooling;
import dev.lastro.models.UnitVectors;
import dev.lastro.models.tokens.Encoding;
import dev.lastro.models.tokens.NativeLifetime;
import java.nio.FloatBuffer;
import java.nio.LongBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;

/**
 * A loaded graph, run on one input at a time on the calling thread. On a CPU that is faster than batches, and a
 * quantised model gives a text the same vector whatever is embedded beside it.
 */
final class OnnxSession implements AutoCloseable {
    /** An output that the exporter has pooled already, and passed through any layers that follow the pooling. */
    private static final String POOLED_OUTPUT = "sentence_embedding";

    /** Opens the graph from wherever it is kept. */
    interface Source {
        OrtSession open(OrtEnvironment environment, SessionOptions options) throws OrtException;
    }

    private final String model;

    private final NativeLifetime lifetime;
    private final OrtEnvironment environment = OrtEnvironment.getEnvironment();
    private final OrtSession session;
    private final String output;

    OnnxSession(String model, Source source) throws OrtException {
        this.model = model;

        this.lifetime = new NativeLifetime(model);
        environment.setTelemetry(false);
        try (SessionOptions options = new SessionOptions()) {
            options.setIntraOpNumThreads(1);
            options.setInterOpNumThreads(1);
            // A memory plan is kept for each input length, and passages come in every length.
            options.setMemoryPatternOptimization(false);
            this.session = source.open(environment, options);
        }
        Set<String> outputs = session.getOutputNames();
        this.output = outputs.contains(POOLED_OUTPUT)
                ? POOLED_OUTPUT
                : outputs.iterator().next();
    }

    float[] embed(long[] ids, Pooling pooling) {
        return UnitVectors.of(model, lifetime.use(() -> run(Encoding.ofOneText(ids), pooling)));
    }

    /** A classifier's one row of outputs. */
    float[] logits(Encoding input) {
        return lifetime.use(() -> run(input, Pooling.CLS));
    }

    boolean hasPooledOutput() {
        return output.equals(POOLED_OUTPUT);
    }

    @Override
    public void close() {
        lifetime.end(() -> {
            try {
                session.close();
            } catch (OrtException e) {
                System.getLogger(OnnxSession.class.getName())
                        .log(System.Logger.Level.WARNING, "Cannot free " + model, e);
            }
        });
    }

    private float[] run(Encoding encoding, Pooling pooling) {
        Map<String, OnnxTensor> inputs = new HashMap<>();
        try {
            long[] shape = {1, encoding.ids().length};
            for (String name : session.getInputNames()) {
                inputs.put(name, OnnxTensor.createTensor(environment, LongBuffer.wrap(input(name, encoding)), shape));
            }
            try (OrtSession.Result result = session.run(inputs, Set.of(output))) {
                return pool((OnnxTensor) result.get(0), pooling);
            }
        } catch (OrtException e) {
            throw new ModelException(model, Kind.SERVER_ERROR, "ONNX Runtime failed with " + e.getCode());
        } finally {
            inputs.values().forEach(OnnxTensor::close);
        }
    }

    private static long[] input(String name, Encoding encoding) {
        long[] ids = encoding.ids();
        return switch (name) {
            case "input_ids" -> ids;
            case "attention_mask" ->
                LongStream.generate(() -> 1).limit(ids.length).toArray();
            case "token_type_ids" -> encoding.typeIds();
            case "position_ids" -> LongStream.range(0, ids.length).toArray();
            default -> throw new IllegalArgumentException("the graph has an unknown input, " + name);
        };
    }

    /** Sums where it could average, since the vector is scaled afterwards. A pooled output is a single row. */
    private static float[] pool(OnnxTensor tensor, Pooling pooling) {
        long[] shape = tensor.getInfo().getShape();
        FloatBuffer values = tensor.getFloatBuffer();
        float[] vector = new float[(int) shape[shape.length - 1]];
        int rows = values.remaining() / vector.length;
        int first = pooling == Pooling.LAST ? rows - 1 : 0;
        int end = pooling == Pooling.CLS ? 1 : rows;
        for (int row = first; row < end; row++) {
            for (int i = 0; i < vector.length; i++) {
                vector[i] += values.get(row * vector.length + i);
            }
        }
        return vector;
    }
}
