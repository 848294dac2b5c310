package dev.lastro.models.onnx;

import dev.lastro.models.Admission;
import dev.lastro.models.EmbeddingModel;
import dev.lastro.models.Embeddings;
import dev.lastro.models.ModelSettings.Pooling;
import dev.lastro.models.ModelSpec;
import dev.lastro.models.Urgency;
import dev.lastro.models.tokens.FileTokenizer;
import dev.lastro.models.tokens.InputWindow;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.Callable;

/** An embedding model in this process. Each passage is a task of its own, so one call uses every core. */
final class OnnxEmbedding implements EmbeddingModel {
    /** Passages have no deadline: they wait only for work that is known to end. */
    private static final Duration NO_DEADLINE = ChronoUnit.FOREVER.getDuration();

    private final String name;
    private final String identity;
    private final ModelSpec.Inputs inputs;
    private final FileTokenizer tokenizer;
    private final int specialTokens;
    private final InputWindow window;
    private final OnnxSession session;
    private final Pooling pooling;
    private final InferenceExecutor inference;

    OnnxEmbedding(
            String name,
            String identity,
            ModelSpec.Inputs inputs,
            FileTokenizer tokenizer,
            InputWindow window,
            OnnxSession session,
            Pooling pooling,
            InferenceExecutor inference) {
        this.name = name;
        this.identity = identity;
        this.inputs = inputs;
        this.tokenizer = tokenizer;
        this.specialTokens = tokenizer.specialTokens();
        this.window = window;
        this.session = session;
        this.pooling = pooling;
        this.inference = inference;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String identity() {
        return identity;
    }

    @Override
    public int window() {
        return window.passageTokens();
    }

    @Override
    public int countTokens(String text) {
        return tokenizer.count(text);
    }

    @Override
    public boolean knows(String language) {
        return inputs.knows(language);
    }

    @Override
    public Embeddings embedPassages(List<String> texts, Urgency urgency, Admission admission) {
        List<Callable<Embeddings>> work = texts.stream()
                .<Callable<Embeddings>>map(text -> () -> embed(inputs.passagePrefix() + text))
                .toList();
        List<Embeddings> each = InferenceExecutor.runAll(
                name, work, task -> inference.passage(urgency, admission.owner(), task), NO_DEADLINE);
        return new Embeddings(
                each.stream().flatMap(one -> one.vectors().stream()).toList(),
                each.stream().mapToLong(Embeddings::tokens).sum());
    }

    @Override
    public Embeddings embedQuery(String text, Duration timeout) {
        return InferenceExecutor.<Embeddings>runAll(
                        name, List.of(() -> embed(window.query(text))), inference::query, timeout)
                .getFirst();
    }

    @Override
    public void close() {
        session.close();
        tokenizer.close();
    }

    private Embeddings embed(String input) {
        long[] ids = tokenizer.encode(input);
        int tokens = ids.length - specialTokens;
        window.requireRoomFor(tokens);
        return new Embeddings(List.of(session.embed(ids, pooling)), tokens);
    }
}
