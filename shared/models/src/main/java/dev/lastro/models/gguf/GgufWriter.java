package dev.lastro.models.gguf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A GGUF file of version 3: settings, a list of tensors, and then their bytes. All numbers are little-endian. */
final class GgufWriter {

    private static final int VERSION = 3;
    private static final int ALIGNMENT = 32;

    private static final int UINT32 = 4;
    private static final int INT32 = 5;
    private static final int FLOAT32 = 6;
    private static final int STRING = 8;
    private static final int ARRAY = 9;

    private static final int TENSOR_F32 = 0;

    /** Blocks of 32 bytes, each with a scale of 16 bits. */
    private static final int TENSOR_Q8_0 = 8;

    private static final int BLOCK = 32;

    private final ByteArrayOutputStream settings = new ByteArrayOutputStream();
    private final ByteArrayOutputStream index = new ByteArrayOutputStream();
    private final List<Supplier<ByteBuffer>> tensors = new ArrayList<>();
    private int settingCount;
    private long dataBytes;

    void put(String key, int value) {
        setting(key, UINT32, int32(value));
    }

    void put(String key, float value) {
        setting(key, FLOAT32, int32(Float.floatToIntBits(value)));
    }

    void put(String key, String value) {
        setting(key, STRING, string(value));
    }

    void put(String key, List<String> values) {
        array(key, STRING, values.stream().map(GgufWriter::string).toList());
    }

    void put(String key, int[] values) {
        array(key, INT32, Arrays.stream(values).mapToObj(GgufWriter::int32).toList());
    }

    void vector(String name, int length, Supplier<float[]> values) {
        tensor(name, TENSOR_F32, length * Float.BYTES, length);
        tensors.add(() -> {
            ByteBuffer bytes = buffer(padded(length * Float.BYTES));
            bytes.asFloatBuffer().put(values.get());
            return bytes;
        });
    }

    /** The values come row by row, and are stored in 8 bits. */
    void matrix(String name, int rows, int columns, Supplier<float[]> values) {
        int size = rows * columns / BLOCK * (Short.BYTES + BLOCK);
        tensor(name, TENSOR_Q8_0, size, columns, rows);
        tensors.add(() -> quantise(values.get(), buffer(padded(size))));
    }

    void write(OutputStream out) throws IOException {
        ByteArrayOutputStream header = new ByteArrayOutputStream();
        Stream.of(
                        "GGUF".getBytes(UTF_8),
                        int32(VERSION),
                        int64(tensors.size()),
                        int64(settingCount),
                        settings.toByteArray(),
                        index.toByteArray())
                .forEach(header::writeBytes);
        out.write(Arrays.copyOf(header.toByteArray(), padded(header.size())));
        for (Supplier<ByteBuffer> tensor : tensors) {
            out.write(tensor.get().array());
        }
    }

    private static ByteBuffer quantise(float[] values, ByteBuffer bytes) {
        for (int start = 0; start < values.length; start += BLOCK) {
            float largest = Float.MIN_NORMAL;
            for (int i = start; i < start + BLOCK; i++) {
                largest = Math.max(largest, Math.abs(values[i]));
            }
            float scale = largest / Byte.MAX_VALUE;
            bytes.putShort(Float.floatToFloat16(scale));
            for (int i = start; i < start + BLOCK; i++) {
                bytes.put((byte) Math.round(values[i] / scale));
            }
        }
        return bytes;
    }

    private void tensor(String name, int type, int size, int... dimensions) {
        index.writeBytes(string(name));
        index.writeBytes(int32(dimensions.length));
        Arrays.stream(dimensions).forEach(length -> index.writeBytes(int64(length)));
        index.writeBytes(int32(type));
        index.writeBytes(int64(dataBytes));
        dataBytes += padded(size);
    }

    private void array(String key, int type, List<byte[]> items) {
        setting(key, ARRAY, int32(type));
        settings.writeBytes(int64(items.size()));
        items.forEach(settings::writeBytes);
    }

    private void setting(String key, int type, byte[] value) {
        Stream.of(string(key), int32(type), value).forEach(settings::writeBytes);
        settingCount++;
    }

    private static int padded(int size) {
        return Math.ceilDiv(size, ALIGNMENT) * ALIGNMENT;
    }

    private static byte[] string(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return buffer(Long.BYTES + bytes.length)
                .putLong(bytes.length)
                .put(bytes)
                .array();
    }

    private static byte[] int32(int value) {
        return buffer(Integer.BYTES).putInt(value).array();
    }

    private static byte[] int64(long value) {
        return buffer(Long.BYTES).putLong(value).array();
    }

    private static ByteBuffer buffer(int size) {
        return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    }
}
