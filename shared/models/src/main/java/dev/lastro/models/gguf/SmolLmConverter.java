package dev.lastro.models.gguf;

import dev.lastro.models.ModelFolder;
import dev.lastro.models.graph.Safetensors;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Describes SmolLM2's published weights as llama.cpp expects those of a Llama. */
final class SmolLmConverter {

    private static final int NORMAL_TOKEN = 1;
    private static final int CONTROL_TOKEN = 3;

    private static final Map<String, String> LAYER_TENSORS = new TreeMap<>(Map.of(
            "input_layernorm", "attn_norm",
            "self_attn.q_proj", "attn_q",
            "self_attn.k_proj", "attn_k",
            "self_attn.v_proj", "attn_v",
            "self_attn.o_proj", "attn_output",
            "post_attention_layernorm", "ffn_norm",
            "mlp.gate_proj", "ffn_gate",
            "mlp.up_proj", "ffn_up",
            "mlp.down_proj", "ffn_down"));

    private final GgufWriter gguf = new GgufWriter();
    private final ModelFolder folder;
    private final JsonNode config;
    private final Safetensors weights;
    private final int headSize;

    SmolLmConverter(ModelFolder folder) throws IOException {
        this.folder = folder;
        this.config = folder.config();
        this.weights = Safetensors.read(folder.graph());
        this.headSize = size("hidden_size") / size("num_attention_heads");
    }

    void write(OutputStream out) throws IOException {
        describeArchitecture();
        describeTokenizer(JsonMapper.shared().readTree(folder.tokenizer()));
        try (FileChannel file = FileChannel.open(folder.graph())) {
            ByteBuffer bytes = file.map(
                            FileChannel.MapMode.READ_ONLY, weights.dataStart(), file.size() - weights.dataStart())
                    .order(ByteOrder.LITTLE_ENDIAN);
            tensor(bytes, "embed_tokens", "token_embd");
            tensor(bytes, "norm", "output_norm");
            for (int layer = 0; layer < size("num_hidden_layers"); layer++) {
                for (Map.Entry<String, String> names : LAYER_TENSORS.entrySet()) {
                    tensor(bytes, "layers." + layer + "." + names.getKey(), "blk." + layer + "." + names.getValue());
                }
            }
            gguf.write(out);
        }
    }

    private void describeArchitecture() {
        gguf.put("general.architecture", "llama");
        gguf.put("llama.block_count", size("num_hidden_layers"));
        gguf.put("llama.context_length", size("max_position_embeddings"));
        gguf.put("llama.embedding_length", size("hidden_size"));
        gguf.put("llama.feed_forward_length", size("intermediate_size"));
        gguf.put("llama.attention.head_count", size("num_attention_heads"));
        gguf.put("llama.attention.head_count_kv", size("num_key_value_heads"));
        gguf.put("llama.attention.layer_norm_rms_epsilon", (float)
                config.path("rms_norm_eps").asDouble());
        gguf.put("llama.rope.freq_base", (float) config.path("rope_theta").asDouble());
    }

    /** With no chat template in the file, llama.cpp takes ChatML, which is SmolLM2's. */
    private void describeTokenizer(JsonNode tokenizer) {
        String[] tokens = new String[size("vocab_size")];
        tokenizer.at("/model/vocab").forEachEntry((token, id) -> tokens[id.asInt()] = token);
        int[] types = new int[tokens.length];
        Arrays.fill(types, NORMAL_TOKEN);
        tokenizer.path("added_tokens").forEach(token -> types[token.path("id").asInt()] = CONTROL_TOKEN);
        gguf.put("tokenizer.ggml.model", "gpt2");
        gguf.put("tokenizer.ggml.pre", "smollm");
        gguf.put("tokenizer.ggml.tokens", List.of(tokens));
        gguf.put("tokenizer.ggml.token_type", types);
        gguf.put(
                "tokenizer.ggml.merges",
                tokenizer
                        .at("/model/merges")
                        .valueStream()
                        .map(JsonNode::asString)
                        .toList());
        gguf.put("tokenizer.ggml.bos_token_id", size("bos_token_id"));
        gguf.put("tokenizer.ggml.eos_token_id", size("eos_token_id"));
    }

    private void tensor(ByteBuffer bytes, String theirs, String name) {
        JsonNode entry = weights.header().required("model." + theirs + ".weight");
        int start = entry.at("/data_offsets/0").asInt();
        int rows = entry.at("/shape/0").asInt();
        int columns = entry.at("/shape/1").asInt(1);
        boolean isRotated = name.endsWith("attn_q") || name.endsWith("attn_k");
        Supplier<float[]> values = () -> {
            float[] floats = new float[rows * columns];
            for (int i = 0; i < floats.length; i++) {
                int from = isRotated ? rowBeforeInterleaving(i / columns) * columns + i % columns : i;
                // A bfloat16 is the upper half of a float.
                floats[i] = Float.intBitsToFloat(bytes.getShort(start + from * Short.BYTES) << Short.SIZE);
            }
            return floats;
        };
        if (columns == 1) {
            gguf.vector(name + ".weight", rows, values);
        } else {
            gguf.matrix(name + ".weight", rows, columns, values);
        }
    }

    /** Transformers rotates each head's first half against its second, and llama.cpp rotates adjacent elements. */
    private int rowBeforeInterleaving(int row) {
        int inHead = row % headSize;
        return row - inHead + inHead / 2 + inHead % 2 * (headSize / 2);
    }

    private int size(String field) {
        return config.required(field).asInt();
    }
}
