package dev.lastro.models.openai;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.models.Admission;
import dev.lastro.models.EmbeddingModel;
import dev.lastro.models.Embeddings;
import dev.lastro.models.ModelException;
import dev.lastro.models.ModelException.Kind;
import dev.lastro.models.ModelSpec;
import dev.lastro.models.Urgency;
import dev.lastro.models.remote.Endpoint;
import dev.lastro.models.remote.ModelCallGuard;
import dev.lastro.models.tokens.EstimatingTokenizer;
import dev.lastro.models.tokens.FileTokenizer;
import dev.lastro.models.tokens.InputWindow;
import dev.lastro.models.tokens.Tokenizer;
import io.github.resilience4j.circuitbreaker.CircuitBreakerRegistry;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Supplier;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** A model behind {@code POST /embeddings}. */
public final class OpenAiEmbedding implements EmbeddingModel {
    private static final int OPENAI_WINDOW = 8_191;

    /** BERT's length, and the batch size with which llama.cpp usually runs. */
    private static final int USUAL_WINDOW = 512;

    private final String name;
    private final ModelSpec.RemoteEmbedder spec;
    private final String providersName;
    private final Tokenizer tokenizer;
    private final InputWindow window;
    private final Batcher batcher;
    private final Replies replies;
    private final ModelCallGuard guard;
    private final Endpoint endpoint;

    public OpenAiEmbedding(
            String name, ModelSpec.RemoteEmbedder spec, CircuitBreakerRegistry breakers, InstantSource clock) {
        this.name = name;
        this.spec = spec;
        this.providersName = spec.provider().model();
        this.tokenizer = tokenizer(name, spec);
        int usualWindow = OpenAiTokenizer.isUsedBy(providersName) ? OPENAI_WINDOW : USUAL_WINDOW;
        int length = requireNonNullElse(spec.inputs().window(), Math.min(usualWindow, spec.batchTokens()));
        this.window = new InputWindow(name, spec.inputs(), tokenizer, length);
        this.batcher = new Batcher(new Batcher.Size(spec.batchSize(), spec.batchTokens()), clock);
        this.replies = new Replies(name, spec.dimensions());
        this.guard = new ModelCallGuard(name, spec.provider().concurrency(), breakers, clock);
        this.endpoint = new Endpoint(name, spec.provider(), "embeddings", clock);
    }

    @Override
    public String name() {
        return name;
    }

    /** A JSON array keeps the parts apart whatever they hold. */
    @Override
    public String identity() {
        ArrayNode parts = JsonNodeFactory.instance.arrayNode();
        parts.add(providersName).add(requireNonNullElse(spec.dimensions(), 0));
        parts.add(spec.inputs().passagePrefix()).add(spec.inputs().queryPrefix());
        return "openai-embedding:" + parts;
    }

    @Override
    public int window() {
        return window.passageTokens();
    }

    @Override
    public int passageLimit(int tokens) {
        return Math.min(window(), tokens * tokenizer.overcount());
    }

    @Override
    public int countTokens(String text) {
        return tokenizer.count(text);
    }

    @Override
    public boolean knows(String language) {
        return spec.inputs().knows(language);
    }

    @Override
    public Embeddings embedPassages(List<String> texts, Urgency urgency, Admission admission) {
        List<Batcher.Input> inputs = texts.stream()
                .map(text -> input(spec.inputs().passagePrefix() + notBlank(text)))
                .toList();
        return replies.join(batcher.send(inputs, batch -> {
            Supplier<Embeddings> request =
                    () -> guard.indexing(() -> post(batch, spec.provider().timeout()));
            return admission.admit(Batcher.Input.sizeOf(batch).tokens(), request);
        }));
    }

    @Override
    public Embeddings embedQuery(String text, Duration timeout) {
        Batcher.Input query = input(notBlank(window.query(notBlank(text))));
        if (!timeout.isPositive()) {
            throw new ModelException(name, Kind.TIMEOUT, "the caller had no time left");
        }
        return guard.interactive(() -> post(List.of(query), timeout));
    }

    @Override
    public void close() {
        endpoint.close();
        tokenizer.close();
    }

    private String notBlank(String text) {
        if (text.isBlank()) {
            throw new ModelException(name, Kind.REJECTED, "an input is blank");
        }
        return text;
    }

    private Batcher.Input input(String text) {
        int tokens = tokenizer.count(text);
        window.requireRoomFor(tokens);
        return new Batcher.Input(text, tokens);
    }

    private Embeddings post(List<Batcher.Input> batch, Duration timeout) {
        ObjectNode body = JsonNodeFactory.instance.objectNode().put("model", providersName);
        ArrayNode texts = body.putArray("input");
        batch.forEach(input -> texts.add(input.text()));
        if (spec.dimensions() != null) {
            body.put("dimensions", spec.dimensions());
        }
        return replies.read(endpoint.post(body, timeout, replies.maxBytes(batch.size())), Batcher.Input.sizeOf(batch));
    }

    private static Tokenizer tokenizer(String name, ModelSpec.RemoteEmbedder spec) {
        if (spec.tokenizer() != null) {
            return FileTokenizer.read(name, spec.tokenizer());
        }
        return OpenAiTokenizer.isUsedBy(spec.provider().model()) ? new OpenAiTokenizer() : new EstimatingTokenizer();
    }
}
