package dev.lastro.models.onnx;

import dev.lastro.models.Admission;
import dev.lastro.models.EmbeddingModel;
import dev.lastro.models.Embeddings;
import dev.lastro.models.ModelException;
import dev.lastro.models.ModelException.Kind;
import dev.lastro.models.ModelSpec;
import dev.lastro.models.Urgency;
import dev.lastro.models.tokens.FileTokenizer;
import dev.lastro.models.tokens.InputWindow;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** An embedding model in this process. Each passage is a task of its own, so one call uses every core. */
final class OnnxModel implements EmbeddingModel {
    /** Passages have no deadline: they wait only for work that is known to end. */
    private static final Duration NO_DEADLINE = ChronoUnit.FOREVER.getDuration();

    private final String name;
    private final String identity;
    private final ModelSpec.Inputs inputs;
    private final FileTokenizer tokenizer;
    private final int specialTokens;
    private final InputWindow window;
    private final OnnxSession network;
    private final InferenceExecutor inference;

    OnnxModel(
            String name,
            String identity,
            ModelSpec.Inputs inputs,
            FileTokenizer tokenizer,
            InputWindow window,
            OnnxSession network,
            InferenceExecutor inference) {
        this.name = name;
        this.identity = identity;
        this.inputs = inputs;
        this.tokenizer = tokenizer;
        this.specialTokens = tokenizer.specialTokens();
        this.window = window;
        this.network = network;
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
    public boolean knows(String postgresLanguageName) {
        return inputs.knows(postgresLanguageName);
    }

    @Override
    public Embeddings embedPassages(List<String> texts, Urgency urgency, Admission admission) {
        List<Future<Embeddings>> tasks = new ArrayList<>();
        for (String text : texts) {
            tasks.add(submit(() -> inference.passage(urgency, () -> embed(inputs.passagePrefix() + text))));
        }
        return await(tasks, NO_DEADLINE);
    }

    @Override
    public Embeddings embedQuery(String text, Duration timeout) {
        return await(List.of(submit(() -> inference.query(() -> embed(window.query(text))))), timeout);
    }

    @Override
    public void close() {
        network.close();
        tokenizer.close();
    }

    private Embeddings embed(String input) {
        long[] ids = tokenizer.encode(input);
        int tokens = ids.length - specialTokens;
        window.requireRoomFor(tokens);
        return new Embeddings(List.of(network.embed(ids)), tokens);
    }

    private Future<Embeddings> submit(Supplier<Future<Embeddings>> submission) {
        try {
            return submission.get();
        } catch (RejectedExecutionException e) {
            throw new ModelException(name, Kind.BUSY, "too many queries are waiting, or the process is stopping");
        }
    }

    private Embeddings await(List<Future<Embeddings>> tasks, Duration timeout) {
        try {
            List<float[]> vectors = new ArrayList<>();
            long tokens = 0;
            for (Future<Embeddings> task : tasks) {
                Embeddings one = task.get(TimeUnit.NANOSECONDS.convert(timeout), TimeUnit.NANOSECONDS);
                vectors.addAll(one.vectors());
                tokens += one.tokens();
            }
            return new Embeddings(vectors, tokens);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e.getCause());
        } catch (TimeoutException e) {
            throw new ModelException(name, Kind.TIMEOUT, "no vector within " + timeout.toMillis() + " ms");
        } catch (CancellationException e) {
            throw new ModelException(name, Kind.BUSY, "the process is stopping");
        } catch (InterruptedException e) {
            throw ModelException.interrupted(name);
        } finally {
            tasks.forEach(task -> task.cancel(false));
        }
    }
}
