package dev.lastro.models.registry;

import dev.lastro.models.ChatModel;
import dev.lastro.models.EmbeddingModel;
import dev.lastro.models.ModelException;
import dev.lastro.models.ModelException.Kind;
import dev.lastro.models.ModelSettings;
import dev.lastro.models.ModelSpec;
import dev.lastro.models.Reranker;
import dev.lastro.models.onnx.OnnxModels;
import dev.lastro.models.openai.OpenAiChat;
import dev.lastro.models.openai.OpenAiEmbedding;
import dev.lastro.models.rerank.RemoteReranker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerRegistry;
import java.time.InstantSource;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** The built-in and the configured models of one process. It owns them: callers do not close what they get here. */
public final class Models implements AutoCloseable {
    private static final String BGE_QUERY_PREFIX = "Represent this sentence for searching relevant passages: ";
    private static final Map<String, ModelSpec> BUILT_IN = Map.of(
            "minilm", english("all-minilm-l6-v2-q", 256, ModelSettings.Pooling.MEAN, ""),
            "bge-small", english("bge-small-en-v1.5-q", 512, ModelSettings.Pooling.CLS, BGE_QUERY_PREFIX));

    private final Map<String, ModelSpec> specs = new HashMap<>();
    private final Map<String, Slot> embeddings = new HashMap<>();
    private final Map<String, OpenAiChat> chats = new ConcurrentHashMap<>();
    private final Map<String, RemoteReranker> rerankers = new ConcurrentHashMap<>();
    private final OnnxModels onnx = new OnnxModels();
    private final CircuitBreakerRegistry breakers;
    private volatile boolean closed;

    /**
     * Checks the settings, and loads nothing yet.
     *
     * @throws IllegalArgumentException naming a setting that is bad, or two that contradict each other
     */
    public Models(Map<String, ModelSettings> configured, CircuitBreakerRegistry breakers) {
        this.breakers = breakers;
        BUILT_IN.forEach(this::add);
        configured.forEach((name, settings) -> {
            if (BUILT_IN.containsKey(name)) {
                throw new IllegalArgumentException("lastro.models." + name + " is built in; give yours another name");
            }
            add(name, settings.parse(name));
        });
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
        Set<String> names = new TreeSet<>(specs.keySet());
        names.removeAll(BUILT_IN.keySet());
        return names;
    }

    /**
     * Loads the model on first use, and returns the same one from then on.
     *
     * @throws ModelException {@code NOT_FOUND} if there is no such embedding model or its files cannot be loaded
     */
    public EmbeddingModel embedding(String name) {
        Slot slot = embeddings.get(name);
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

    /** The same one on every call; {@code NOT_FOUND} unless the name is of type {@code rerank}. */
    public Reranker reranker(String name) {
        ModelSpec.RemoteReranker spec = spec(name, ModelSpec.RemoteReranker.class, "rerank");
        return rerankers.computeIfAbsent(
                name, key -> new RemoteReranker(key, spec.provider(), breakers, InstantSource.system()));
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
        onnx.close();
        embeddings.values().forEach(Slot::close);
        chats.values().forEach(OpenAiChat::close);
        rerankers.values().forEach(RemoteReranker::close);
    }

    private void add(String name, ModelSpec spec) {
        specs.put(name, spec);
        if (spec instanceof ModelSpec.Embedder) {
            embeddings.put(name, new Slot(name));
        }
    }

    private EmbeddingModel load(String name) {
        if (closed) {
            throw new ModelException(name, Kind.BUSY, "the process is stopping");
        }
        return switch (embedderSpec(name).orElseThrow()) {
            case ModelSpec.OnnxEmbedder spec -> onnx.load(name, spec);
            case ModelSpec.RemoteEmbedder spec -> new OpenAiEmbedding(name, spec, breakers, InstantSource.system());
        };
    }

    private static ModelSpec english(String resource, int window, ModelSettings.Pooling pooling, String queryPrefix) {
        return new ModelSpec.OnnxEmbedder(
                new ModelSpec.Source.Jar(resource),
                pooling,
                new ModelSpec.Inputs(window, queryPrefix, "", List.of("english")),
                ModelSpec.Prices.NONE);
    }

    /** Each model has its own lock, so that loading one holds up no caller of another. */
    private final class Slot {
        private final String name;
        private final Lock lock = new ReentrantLock();
        private @Nullable EmbeddingModel model;

        Slot(String name) {
            this.name = name;
        }

        EmbeddingModel get() {
            lock.lock();
            try {
                if (model == null) {
                    model = load(name);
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
                    model.close();
                }
            } finally {
                lock.unlock();
            }
        }
    }
}
