package dev.lastro.models.registry;

import static java.util.Objects.requireNonNull;

import dev.lastro.models.ChatModel;
import dev.lastro.models.EmbeddingModel;
import dev.lastro.models.EntailmentModel;
import dev.lastro.models.ModelException;
import dev.lastro.models.ModelException.Kind;
import dev.lastro.models.ModelSettings;
import dev.lastro.models.ModelSpec;
import dev.lastro.models.Reranker;
import dev.lastro.models.hub.HubDownloads;
import dev.lastro.models.hub.ModelCache;
import dev.lastro.models.onnx.OnnxModels;
import dev.lastro.models.openai.OpenAiChat;
import dev.lastro.models.openai.OpenAiEmbedding;
import dev.lastro.models.rerank.RemoteReranker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerRegistry;
import java.time.InstantSource;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The built-in and the configured models of one process. It owns them: callers do not close what they get here. */
public final class Models implements AutoCloseable {

    private final Map<String, ModelSpec> specs = new HashMap<>();
    private final Map<String, Slot<EmbeddingModel>> embeddings = new HashMap<>();
    private final Map<String, OpenAiChat> chats = new ConcurrentHashMap<>();
    private final Map<String, Slot<Reranker>> rerankers = new HashMap<>();
    private final Map<String, Slot<EntailmentModel>> entailers = new HashMap<>();
    private final Set<String> configuredNames;
    private final HubDownloads downloads;
    private final OnnxModels onnx;
    private final CircuitBreakerRegistry breakers;
    private volatile boolean closed;

    /**
     * Checks the settings, and loads nothing yet.
     *
     * @throws IllegalArgumentException naming a setting that is bad, or two that contradict each other
     */
    public Models(Map<String, ModelSettings> configured, ModelCache cache, CircuitBreakerRegistry breakers) {
        this.breakers = breakers;
        this.configuredNames = Collections.unmodifiableSet(new TreeSet<>(configured.keySet()));
        this.downloads = new HubDownloads(cache);
        this.onnx = new OnnxModels(downloads);
        specs.putAll(BuiltInModels.BUNDLED);
        // A configured model may have a preset's name, since a later release can add any.
        specs.putAll(BuiltInModels.PRESETS);
        configured.forEach((name, settings) -> {
            if (BuiltInModels.BUNDLED.containsKey(name)) {
                throw new IllegalArgumentException("lastro.models." + name + " is built in; give yours another name");
            }
            specs.put(name, settings.parse(name));
        });
        specs.forEach(this::addSlot);
    }

    /** Those of every type. */
    public Set<String> names() {
        return Set.copyOf(specs.keySet());
    }

    /** In alphabetical order. */
    public Set<String> embeddingNames() {
        return Collections.unmodifiableSet(new TreeSet<>(embeddings.keySet()));
    }

    /** Those of every type that are set under {@code lastro.models}. */
    public Set<String> configuredNames() {
        return configuredNames;
    }

    /**
     * Loads the model on first use, and returns the same one from then on.
     *
     * @throws ModelException {@code NOT_FOUND} if there is no such embedding model or its files cannot be loaded,
     *     and {@code DOWNLOADING} while they are being fetched
     */
    public EmbeddingModel embedding(String name) {
        Slot<EmbeddingModel> slot = embeddings.get(name);
        if (slot == null) {
            throw new ModelException(name, Kind.NOT_FOUND, "no such embedding model; there are " + embeddingNames());
        }
        return slot.get();
    }

    /** The same one on every call; {@code NOT_FOUND} unless the name is of type {@code openai-chat}. */
    public ChatModel chat(String name) {
        ModelSpec.Chat spec = spec(name, ModelSpec.Chat.class, "openai-chat");
        return chats.computeIfAbsent(name, key -> new OpenAiChat(key, spec, breakers, InstantSource.system()));
    }

    /** The same one on every call; {@code NOT_FOUND} unless the name is a reranker's. */
    public Reranker reranker(String name) {
        spec(name, ModelSpec.Reranking.class, "rerank");
        return requireNonNull(rerankers.get(name)).get();
    }

    /** The same one on every call; {@code NOT_FOUND} unless the name is of type {@code onnx-entailment}. */
    public EntailmentModel entailment(String name) {
        spec(name, ModelSpec.OnnxEntailer.class, "onnx-entailment");
        return requireNonNull(entailers.get(name)).get();
    }

    /** A model of any type; {@code NOT_FOUND} for an unknown name. */
    public ModelSpec spec(String name) {
        ModelSpec spec = specs.get(name);
        if (spec == null) {
            throw new ModelException(name, Kind.NOT_FOUND, "it is neither built in nor set under lastro.models");
        }
        return spec;
    }

    /** Empty unless there is an embedding model of this name. Nothing is loaded. */
    public Optional<ModelSpec.Embedder> embedderSpec(String name) {
        return specs.get(name) instanceof ModelSpec.Embedder spec ? Optional.of(spec) : Optional.empty();
    }

    private <S extends ModelSpec> S spec(String name, Class<S> kind, String type) {
        if (!kind.isInstance(spec(name))) {
            throw new ModelException(name, Kind.NOT_FOUND, "its type is not " + type);
        }
        return kind.cast(spec(name));
    }

    @Override
    public void close() {
        closed = true;
        downloads.close();
        onnx.close();
        embeddings.values().forEach(Slot::close);
        chats.values().forEach(OpenAiChat::close);
        rerankers.values().forEach(Slot::close);
        entailers.values().forEach(Slot::close);
    }

    private void addSlot(String name, ModelSpec spec) {
        InstantSource clock = InstantSource.system();
        switch (spec) {
            case ModelSpec.OnnxEmbedder local ->
                embeddings.put(name, new Slot<>(name, () -> onnx.embedder(name, local), EmbeddingModel::close));
            case ModelSpec.RemoteEmbedder remote ->
                embeddings.put(
                        name,
                        new Slot<>(
                                name, () -> new OpenAiEmbedding(name, remote, breakers, clock), EmbeddingModel::close));
            case ModelSpec.OnnxReranker local ->
                rerankers.put(name, new Slot<>(name, () -> onnx.reranker(name, local), Reranker::close));
            case ModelSpec.RemoteReranker remote ->
                rerankers.put(
                        name,
                        new Slot<>(name, () -> new RemoteReranker(name, remote, breakers, clock), Reranker::close));
            case ModelSpec.OnnxEntailer local ->
                entailers.put(name, new Slot<>(name, () -> onnx.entailment(name, local), EntailmentModel::close));
            case ModelSpec.Chat chat -> {}
        }
    }

    /** Each model has its own lock, so that loading one holds up no caller of another. */
    private final class Slot<M> {

        private final String name;
        private final Supplier<M> loader;
        private final Consumer<M> closer;
        private final Lock lock = new ReentrantLock();
        private @Nullable M model;

        Slot(String name, Supplier<M> loader, Consumer<M> closer) {
            this.name = name;
            this.loader = loader;
            this.closer = closer;
        }

        M get() {
            lock.lock();
            try {
                if (model == null && closed) {
                    throw new ModelException(name, Kind.BUSY, "the process is stopping");
                }
                if (model == null) {
                    model = loader.get();
                }
                return model;
            } finally {
                lock.unlock();
            }
        }

        void close() {
            lock.lock();
            try {
                if (model != null) {
                    closer.accept(model);
                }
            } finally {
                lock.unlock();
            }
        }
    }
}
