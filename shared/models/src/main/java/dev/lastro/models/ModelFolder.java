package dev.lastro.models;

import dev.lastro.models.ModelSettings.Pooling;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/** A user's model, laid out as sentence-transformers and Hugging Face's exporters leave it. */
public record ModelFolder(Path root) {
    /** BERT's length. A tokenizer that states a longer one often means only that it has no limit of its own. */
    private static final int USUAL_LENGTH = 512;

    private static final Map<String, Pooling> POOLING_MODES = Map.of(
            "pooling_mode_mean_tokens", Pooling.MEAN,
            "pooling_mode_cls_token", Pooling.CLS,
            "pooling_mode_lasttoken", Pooling.LAST);

    public boolean isComplete() {
        return Files.isRegularFile(graph()) && Files.isRegularFile(tokenizer());
    }

    public Path graph() {
        Path atTop = root.resolve("model.onnx");
        return Files.exists(atTop) ? atTop : root.resolve("onnx/model.onnx");
    }

    /** The graph, and the file beside it in which a large model keeps its weights. */
    public List<Path> weights() {
        return List.of("model.onnx", "model.onnx_data", "model.onnx.data").stream()
                .map(graph()::resolveSibling)
                .filter(Files::exists)
                .toList();
    }

    public Path tokenizer() {
        return root.resolve("tokenizer.json");
    }

    public int length() {
        JsonNode trained = json("sentence_bert_config.json").path("max_seq_length");
        if (trained.isInt()) {
            return trained.intValue();
        }
        JsonNode stated = json("tokenizer_config.json").path("model_max_length");
        return stated.isInt() ? Math.min(stated.intValue(), USUAL_LENGTH) : USUAL_LENGTH;
    }

    public Pooling pooling() {
        JsonNode config = json("1_Pooling/config.json");
        if (config.isMissingNode()) {
            return Pooling.MEAN;
        }
        List<String> modes = config.propertyNames().stream()
                .filter(name ->
                        name.startsWith("pooling_mode_") && config.path(name).asBoolean(false))
                .toList();
        Pooling pooling = modes.size() == 1 ? POOLING_MODES.get(modes.getFirst()) : null;
        if (pooling == null) {
            throw new IllegalArgumentException(
                    "1_Pooling/config.json asks for none of mean, cls and last; set pooling");
        }
        return pooling;
    }

    private JsonNode json(String file) {
        Path path = root.resolve(file);
        return Files.exists(path) ? JsonMapper.shared().readTree(path) : MissingNode.getInstance();
    }
}
