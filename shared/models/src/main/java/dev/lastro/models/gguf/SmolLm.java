package dev.lastro.models.gguf;

import dev.lastro.models.ModelException;
import dev.lastro.models.ModelFolder;
import dev.lastro.models.ModelSpec;
import dev.lastro.models.ModelSpec.Source.PinnedFile;
import dev.lastro.models.hub.ModelCache;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** Instruction models that are small enough for any processor. They show that answers work, and are too weak for real use. */
public enum SmolLm {
    /** For the tests. */
    SMALLEST(
            "HuggingFaceTB/SmolLM2-135M-Instruct",
            "12fd25f77366fa6b3b4b768ec3050bf629380bac",
            new PinnedFile("config.json", 861, "8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a"),
            new PinnedFile(
                    "model.safetensors",
                    269_060_552,
                    "5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c")),
    /** For the demo. */
    SMALL(
            "HuggingFaceTB/SmolLM2-360M-Instruct",
            "a10cc1512eabd3dde888204e902eca88bddb4951",
            new PinnedFile("config.json", 846, "224f72354f10d617a359cc82ad15a3c96e866b9b2ffadb81997eeea9e88e22ee"),
            new PinnedFile(
                    "model.safetensors",
                    723_674_912,
                    "e6bffe7435d7ddc10fd3b9a9efd429dafbacb1cb17015fb5562664e7532bf86e"));

    @SuppressWarnings("ImmutableEnumChecker") // A record of immutable values.
    private final ModelSpec.Source.Hub source;

    SmolLm(String repository, String revision, PinnedFile config, PinnedFile weights) {
        PinnedFile tokenizer = new PinnedFile(
                "tokenizer.json", 2_104_556, "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c");
        this.source = new ModelSpec.Source.Hub(
                repository, revision, null, List.of(config, tokenizer, weights), /* int8= */ false);
    }

    /** Fetches and converts the model unless that has been done, and returns the file that llama.cpp loads. */
    public Path gguf(ModelCache cache, ModelCache.Progress progress) {
        ModelFolder folder = cache.pull(source.repository(), source, progress);
        Path file = folder.root().resolve("model-q8_0.gguf");
        if (Files.exists(file)) {
            return file;
        }
        try {
            Path part = Files.createTempFile(folder.root(), "model", ".part");
            try (OutputStream out = Files.newOutputStream(part)) {
                new SmolLmConverter(folder).write(out);
            }
            return Files.move(part, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw ModelException.cannotLoad(source.repository(), "its weights", e);
        }
    }
}
