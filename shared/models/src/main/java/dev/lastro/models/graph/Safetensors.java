package dev.lastro.models.graph;

import ai.onnx.proto.OnnxMl.TensorProto;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The header of a safetensors file: where each tensor's bytes are. ONNX Runtime reads them from there itself. */
public record Safetensors(String fileName, long dataStart, JsonNode header) {

    /** The format's own limit. */
    private static final long MAX_HEADER_BYTES = 100_000_000;

    private static final Map<String, TensorProto.DataType> TYPES = Map.of(
            "F32",
            TensorProto.DataType.FLOAT,
            "F16",
            TensorProto.DataType.FLOAT16,
            "BF16",
            TensorProto.DataType.BFLOAT16);

    public static Safetensors read(Path file) throws IOException {
        try (DataInputStream in = new DataInputStream(Files.newInputStream(file))) {
            long length = Long.reverseBytes(in.readLong());
            if (length <= 0 || length > Math.min(MAX_HEADER_BYTES, Files.size(file))) {
                throw new IOException(file.getFileName() + " is not a safetensors file");
            }
            return new Safetensors(
                    String.valueOf(file.getFileName()),
                    Long.BYTES + length,
                    JsonMapper.shared().readTree(in.readNBytes((int) length)));
        }
    }

    boolean has(String name) {
        return header.has(name);
    }

    /** A tensor that refers to its bytes in the file. */
    TensorProto tensor(String name) {
        JsonNode entry = header.path(name);
        TensorProto.DataType type = TYPES.get(entry.path("dtype").asString(""));
        if (type == null) {
            throw new IllegalArgumentException("its weights have no floating-point tensor " + name);
        }
        long start = entry.at("/data_offsets/0").asLong();
        TensorProto.Builder tensor = TensorProto.newBuilder()
                .setName(name)
                .setDataType(type.getNumber())
                .setDataLocation(TensorProto.DataLocation.EXTERNAL);
        entry.path("shape").forEach(size -> tensor.addDims(size.asLong()));
        tensor.addExternalDataBuilder().setKey("location").setValue(fileName);
        tensor.addExternalDataBuilder().setKey("offset").setValue(Long.toString(dataStart + start));
        tensor.addExternalDataBuilder()
                .setKey("length")
                .setValue(Long.toString(entry.at("/data_offsets/1").asLong() - start));
        return tensor.build();
    }
}
