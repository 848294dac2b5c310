package dev.lastro.models;

import dev.lastro.models.ModelSettings.Pooling;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/** A user's model, laid out as sentence-transformers and Hugging Face's exporters leave it. */
public record ModelFolder(Path root, String file) {

    /** Where the weights usually are, the best choice first. */
    public static final List<String> USUAL_FILES = List.of("model.onnx", "onnx/model.onnx", "model.safetensors");

    /** All that is read beside the weights. Only the tokenizer must be there. */
    public static final List<String> SETTINGS_FILES = List.of(
            "tokenizer.json",
            "tokenizer_config.json",
            "config.json",
            "modules.json",
            "sentence_bert_config.json",
            "1_Pooling/config.json");

    /** The steps of a sentence-transformers model that Lastro takes itself. */
    private static final Set<String> KNOWN_MODULES = Set.of("Transformer", "Pooling", "Normalize");

    /** BERT's length. A tokenizer that states a longer one often means only that it has no limit of its own. */
    private static final int USUAL_LENGTH = 512;

    private static final Map<String, Pooling> POOLING_MODES = Map.of(
            "pooling_mode_mean_tokens",
            Pooling.MEAN,
            "pooling_mode_cls_token",
            Pooling.CLS,
            "pooling_mode_lasttoken",
            Pooling.LAST,
            "mean",
            Pooling.MEAN,
            "cls",
            Pooling.CLS,
            "lasttoken",
            Pooling.LAST);

    public static ModelFolder at(Path root) {
        return new ModelFolder(
                root,
                USUAL_FILES.stream()
                        .filter(file -> Files.exists(root.resolve(file)))
                        .findFirst()
                        .orElse(USUAL_FILES.getFirst()));
    }

    /** The file, and those beside it in which a large graph keeps its weights. */
    public static List<String> withExternalData(String file) {
        return List.of(file, file + "_data", file + ".data");
    }

    public boolean isComplete() {
        return Files.isRegularFile(graph()) && Files.isRegularFile(tokenizer());
    }

    public Path graph() {
        return root.resolve(file);
    }

    /** Whether it has only weights, for which Lastro builds the graph. */
    public boolean isSafetensors() {
        return file.endsWith(".safetensors");
    }

    public JsonNode config() {
        return json("config.json");
    }

    /** The layers after the pooling, such as {@code 2_Dense}, which only an exported graph can hold. */
    public List<String> extraLayers() {
        return json("modules.json")
                .valueStream()
                .filter(module ->
                        !KNOWN_MODULES.contains(module.path("type").asString("").replaceFirst(".*\\.", "")))
                .map(module -> module.path("path").asString(""))
                .toList();
    }

    public List<Path> weights() {
        return withExternalData(file).stream()
                .map(root::resolve)
                .filter(Files::exists)
                .toList();
    }

    public Path tokenizer() {
        return root.resolve("tokenizer.json");
    }

    public int length() {
        JsonNode trained = json("sentence_bert_config.json").path("max_seq_length");
        if (trained.isInt()) {
            return isSafetensors() ? Math.min(trained.intValue(), USUAL_LENGTH) : trained.intValue();
        }
        JsonNode stated = json("tokenizer_config.json").path("model_max_length");
        return stated.isInt() ? Math.min(stated.intValue(), USUAL_LENGTH) : USUAL_LENGTH;
    }

    public Pooling pooling() {
        JsonNode config = json("1_Pooling/config.json");
        if (config.isMissingNode()) {
            return Pooling.MEAN;
        }
        // sentence-transformers names the mode since 5.4, and had a flag for each before.
        List<String> modes = config.path("pooling_mode").isString()
                ? List.of(config.path("pooling_mode").stringValue())
                : config.propertyNames().stream()
                        .filter(name -> name.startsWith("pooling_mode_")
                                && config.path(name).asBoolean(false))
                        .toList();
        Pooling pooling = modes.size() == 1 ? POOLING_MODES.get(modes.getFirst()) : null;
        if (pooling == null) {
            throw new IllegalArgumentException(
                    "1_Pooling/config.json asks for none of mean, cls and last; set pooling");
        }
        return pooling;
    }

    private JsonNode json(String name) {
        Path path = root.resolve(name);
        return Files.exists(path) ? JsonMapper.shared().readTree(path) : MissingNode.getInstance();
    }
}
