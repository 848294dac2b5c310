package dev.lastro.models.onnx;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import ai.onnxruntime.OrtException;
import dev.lastro.models.EmbeddingModel;
import dev.lastro.models.EntailmentModel;
import dev.lastro.models.ModelException;
import dev.lastro.models.ModelFolder;
import dev.lastro.models.ModelSettings.Pooling;
import dev.lastro.models.ModelSpec;
import dev.lastro.models.Reranker;
import dev.lastro.models.graph.EncoderGraphs;
import dev.lastro.models.graph.Safetensors;
import dev.lastro.models.hub.HubDownloads;
import dev.lastro.models.tokens.FileTokenizer;
import dev.lastro.models.tokens.InputWindow;
import dev.lastro.models.tokens.PairWindow;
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
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Loads ONNX models, and owns the threads that they share. */
public final class OnnxModels implements AutoCloseable {
    private static final int IDENTITY_BYTES = 16;

    private final InferenceExecutor inference =
            new InferenceExecutor(Runtime.getRuntime().availableProcessors());

    private final HubDownloads downloads;

    /**
     * A model's files, wherever they came from.
     *
     * @param digest has taken in the weights
     * @param folder null for a model in the jar
     */
    private record Parts(
            OnnxSession.Source graph,
            MessageDigest digest,
            String tokenizer,
            @Nullable ModelFolder folder) {

        int length(@Nullable Integer configured) {
            return configured != null ? configured : requireNonNull(folder).length();
        }
    }

    /** Makes a model of its loaded parts, and runs it once. */
    private interface Assembly<M> {
        M of(Parts parts, FileTokenizer tokenizer, OnnxSession session);
    }

    public OnnxModels(HubDownloads downloads) {
        this.downloads = downloads;
    }

    public EmbeddingModel embedder(String name, ModelSpec.OnnxEmbedder spec) {
        return load(name, spec.source(), (parts, tokenizer, session) -> {
            ModelFolder folder = parts.folder();
            if (folder != null && !folder.extraLayers().isEmpty() && !session.hasPooledOutput()) {
                throw new IllegalArgumentException(
                        "its graph lacks the layers " + folder.extraLayers()
                                + ", so its vectors would be wrong; export it with optimum-cli, as a sentence-transformers model");
            }
            Pooling pooling = spec.pooling() != null
                    ? spec.pooling()
                    : requireNonNull(folder).pooling();
            int length = parts.length(spec.inputs().window());
            InputWindow window = new InputWindow(name, spec.inputs(), tokenizer, length);
            // A graph that cannot run, or not on a full window, must fail here and not as some document's fault.
            session.embed(tokenizer.encode(window.query("a ".repeat(length))), pooling);
            return new OnnxEmbedding(
                    name,
                    identity(parts, pooling, spec.inputs()),
                    spec.inputs(),
                    tokenizer,
                    window,
                    session,
                    pooling,
                    inference);
        });
    }

    public Reranker reranker(String name, ModelSpec.OnnxReranker spec) {
        return load(name, spec.source(), (parts, tokenizer, session) -> {
            int length = parts.length(spec.window());
            CrossEncoder model =
                    new CrossEncoder(name, tokenizer, new PairWindow(tokenizer, length), session, inference);
            model.score("a", "a ".repeat(length));
            return model;
        });
    }

    public EntailmentModel entailment(String name, ModelSpec.OnnxEntailer spec) {
        return load(name, spec.source(), (parts, tokenizer, session) -> {
            OnnxEntailment model = new OnnxEntailment(
                    name,
                    OnnxEntailment.labelsIn(requireNonNull(parts.folder()).config()),
                    parts.length(spec.window()),
                    tokenizer,
                    session,
                    inference);
            model.judge(new EntailmentModel.Pair("a", "a"));
            return model;
        });
    }

    @Override
    public void close() {
        inference.close();
    }

    private <M> M load(String name, ModelSpec.Source source, Assembly<M> assembly) {
        ModelFolder folder = switch (source) {
            case ModelSpec.Source.Jar jar -> null;
            case ModelSpec.Source.Folder(Path path) -> ModelFolder.at(path);
            case ModelSpec.Source.Hub hub -> downloads.folder(name, hub);
        };
        FileTokenizer tokenizer = null;
        OnnxSession session = null;
        try {
            Parts parts = source instanceof ModelSpec.Source.Jar(String resource)
                    ? fromJar(resource)
                    : fromFolder(requireNonNull(folder), source instanceof ModelSpec.Source.Hub hub && hub.int8());
            tokenizer = new FileTokenizer(name, parts.tokenizer());
            session = new OnnxSession(name, parts.graph());
            return assembly.of(parts, tokenizer, session);
        } catch (IOException | OrtException | RuntimeException | LinkageError e) {
            Optional.ofNullable(tokenizer).ifPresent(FileTokenizer::close);
            Optional.ofNullable(session).ifPresent(OnnxSession::close);
            throw ModelException.cannotLoad(name, describe(name, source), e);
        }
    }

    private static String describe(String name, ModelSpec.Source source) {
        return switch (source) {
            case ModelSpec.Source.Jar jar -> "its built-in files";
            case ModelSpec.Source.Folder folder -> "the folder in lastro.models." + name + ".path";
            case ModelSpec.Source.Hub hub -> "the files of " + hub.repository();
        };
    }

    private static Parts fromJar(String resource) throws IOException {
        byte[] graph = read(resource + ".onnx");
        MessageDigest digest = sha256();
        digest.update(graph);
        return new Parts(
                (environment, options) -> environment.createSession(graph, options),
                digest,
                new String(read(resource + "-tokenizer.json"), UTF_8),
                null);
    }

    private static Parts fromFolder(ModelFolder folder, boolean int8) throws IOException {
        MessageDigest digest = sha256();
        try (OutputStream hashed = new DigestOutputStream(OutputStream.nullOutputStream(), digest)) {
            for (Path file : folder.weights()) {
                Files.copy(file, hashed);
            }
        }
        OnnxSession.Source graph = (environment, options) ->
                environment.createSession(folder.graph().toString(), options);
        if (folder.isSafetensors()) {
            // In a cache of Hugging Face's own tools, the file is a link.
            Path weights = folder.graph().toRealPath();
            byte[] built = EncoderGraphs.build(folder.config(), Safetensors.read(weights), int8);
            digest.update((byte) (int8 ? 1 : 0));
            graph = (environment, options) -> {
                options.addConfigEntry(
                        "session.model_external_initializers_file_folder_path", String.valueOf(weights.getParent()));
                return environment.createSession(built, options);
            };
        }
        return new Parts(graph, digest, Files.readString(folder.tokenizer()), folder);
    }

    private static String identity(Parts parts, Pooling pooling, ModelSpec.Inputs inputs) {
        parts.digest().update(parts.tokenizer().getBytes(UTF_8));
        byte[] hash = parts.digest().digest((pooling + ":" + inputs.passagePrefix()).getBytes(UTF_8));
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
