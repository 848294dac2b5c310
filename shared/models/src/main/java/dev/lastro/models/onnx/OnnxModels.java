package dev.lastro.models.onnx;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import ai.onnxruntime.OrtException;
import dev.lastro.models.EmbeddingModel;
import dev.lastro.models.ModelException;
import dev.lastro.models.ModelFolder;
import dev.lastro.models.ModelSettings.Pooling;
import dev.lastro.models.ModelSpec;
import dev.lastro.models.tokens.FileTokenizer;
import dev.lastro.models.tokens.InputWindow;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Loads ONNX models, and owns the threads that they share. */
public final class OnnxModels implements AutoCloseable {
    private static final int IDENTITY_BYTES = 16;

    private final InferenceExecutor inference =
            new InferenceExecutor(Runtime.getRuntime().availableProcessors());

    /** A model's files, wherever they came from. The digest has taken in the weights. */
    private record Parts(
            OnnxSession.Source graph, MessageDigest digest, String tokenizer, Pooling pooling, int length) {}

    public EmbeddingModel load(String name, ModelSpec.OnnxEmbedder spec) {
        return switch (spec.source()) {
            case ModelSpec.Source.Jar(String resource) -> fromClassPath(name, spec, resource);
            case ModelSpec.Source.Folder(Path path) -> fromFolder(name, spec, new ModelFolder(path));
        };
    }

    private EmbeddingModel fromClassPath(String name, ModelSpec.OnnxEmbedder spec, String resource) {
        try {
            byte[] graph = read(resource + ".onnx");
            MessageDigest digest = sha256();
            digest.update(graph);
            return assemble(
                    name,
                    spec.inputs(),
                    new Parts(
                            (environment, options) -> environment.createSession(graph, options),
                            digest,
                            new String(read(resource + "-tokenizer.json"), UTF_8),
                            requireNonNull(spec.pooling()),
                            requireNonNull(spec.inputs().window())));
        } catch (IOException | OrtException | RuntimeException | LinkageError e) {
            throw ModelException.cannotLoad(name, "its built-in files", e);
        }
    }

    private EmbeddingModel fromFolder(String name, ModelSpec.OnnxEmbedder spec, ModelFolder folder) {
        MessageDigest digest = sha256();
        try (OutputStream hashed = new DigestOutputStream(OutputStream.nullOutputStream(), digest)) {
            for (Path file : folder.weights()) {
                Files.copy(file, hashed);
            }
            return assemble(
                    name,
                    spec.inputs(),
                    new Parts(
                            (environment, options) ->
                                    environment.createSession(folder.graph().toString(), options),
                            digest,
                            Files.readString(folder.tokenizer()),
                            requireNonNullElseGet(spec.pooling(), folder::pooling),
                            requireNonNullElseGet(spec.inputs().window(), folder::length)));
        } catch (IOException | OrtException | RuntimeException | LinkageError e) {
            throw ModelException.cannotLoad(name, "the folder in lastro.models." + name + ".path", e);
        }
    }

    @Override
    public void close() {
        inference.close();
    }

    private EmbeddingModel assemble(String name, ModelSpec.Inputs inputs, Parts parts) throws OrtException {
        FileTokenizer tokenizer = new FileTokenizer(name, parts.tokenizer());
        OnnxSession network = null;
        try {
            InputWindow window = new InputWindow(name, inputs, tokenizer, parts.length());
            network = new OnnxSession(name, parts.graph(), parts.pooling());
            // A graph that cannot run, or not on a full window, must fail here and not as some document's fault.
            network.embed(tokenizer.encode(window.query("a ".repeat(parts.length()))));
            return new OnnxModel(name, identity(inputs, parts), inputs, tokenizer, window, network, inference);
        } catch (OrtException | RuntimeException | LinkageError e) {
            tokenizer.close();
            if (network != null) {
                network.close();
            }
            throw e;
        }
    }

    private static String identity(ModelSpec.Inputs inputs, Parts parts) {
        parts.digest().update(parts.tokenizer().getBytes(UTF_8));
        byte[] hash = parts.digest().digest((parts.pooling() + ":" + inputs.passagePrefix()).getBytes(UTF_8));
        return "onnx:" + HexFormat.of().formatHex(hash, 0, IDENTITY_BYTES);
    }

    private static byte[] read(String resource) throws IOException {
        try (InputStream file = OnnxModels.class.getResourceAsStream("/" + resource)) {
            if (file == null) {
                throw new FileNotFoundException(resource + " is not on the class path");
            }
            return file.readAllBytes();
        }
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every JDK has SHA-256", e);
        }
    }
}
