package dev.lastro.models.rerank;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.models.ModelException;
import dev.lastro.models.ModelException.Kind;
import dev.lastro.models.ModelSpec;
import dev.lastro.models.Reranker;
import dev.lastro.models.remote.Endpoint;
import dev.lastro.models.remote.ModelCallGuard;
import dev.lastro.models.tokens.EstimatingTokenizer;
import dev.lastro.models.tokens.FileTokenizer;
import dev.lastro.models.tokens.PairWindow;
import io.github.resilience4j.circuitbreaker.CircuitBreakerRegistry;
import java.time.Duration;
import java.time.InstantSource;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** A model behind {@code POST /rerank}, in Cohere's form, which vLLM, llama.cpp and Voyage share, or in that of Text Embeddings Inference. */
public final class RemoteReranker implements Reranker {
    private static final int BYTES_PER_RESULT = 4 * 1024;

    /** vLLM sends the passages back, and may write each character as an escape. */
    private static final int BYTES_PER_ECHOED_CHAR = 6;

    private final String name;
    private final ModelSpec.Provider provider;
    private final ModelCallGuard guard;
    private final Endpoint endpoint;
    private final PairWindow window;

    /** The name under which the server has taken passages; null until it has. */
    private volatile @Nullable String passagesField;

    public RemoteReranker(
            String name, ModelSpec.RemoteReranker spec, CircuitBreakerRegistry breakers, InstantSource clock) {
        this.name = name;
        this.provider = spec.provider();
        this.window = new PairWindow(
                spec.tokenizer() == null ? new EstimatingTokenizer() : FileTokenizer.read(name, spec.tokenizer()),
                spec.window());
        this.guard = new ModelCallGuard(name, provider.concurrency(), breakers, clock);
        this.endpoint = new Endpoint(name, provider, "rerank", clock);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public double[] scores(String query, List<String> passages, Duration timeout) {
        if (passages.isEmpty()) {
            return new double[0];
        }
        String asked = window.query(query);
        List<String> cut =
                passages.stream().map(passage -> window.passage(passage, asked)).toList();
        long began = System.nanoTime();
        String known = passagesField;
        try {
            return post(requireNonNullElse(known, "documents"), asked, cut, timeout);
        } catch (ModelException e) {
            if (known != null || e.kind() != Kind.REJECTED) {
                throw e;
            }
            return post("texts", asked, cut, timeout.minusNanos(System.nanoTime() - began));
        }
    }

    /** It sends no {@code top_n}: all servers score every passage without it, and Voyage refuses it. */
    private double[] post(String field, String query, List<String> passages, Duration timeout) {
        ObjectNode request = JsonNodeFactory.instance
                .objectNode()
                .put("model", provider.model())
                .put("query", query);
        passages.forEach(request.putArray(field)::add);
        long maxBytes = passages.stream()
                .mapToLong(passage -> BYTES_PER_RESULT + (long) passage.length() * BYTES_PER_ECHOED_CHAR)
                .sum();
        double[] scores = guard.interactive(() -> read(endpoint.post(request, timeout, maxBytes), passages.size()));
        passagesField = field;
        return scores;
    }

    @Override
    public void close() {
        endpoint.close();
        window.tokenizer().close();
    }

    /** Results come best first, so each is placed by its index. */
    private double[] read(JsonNode reply, int passages) {
        JsonNode results = reply.isArray() ? reply : reply.path(reply.has("data") ? "data" : "results");
        if (!results.isArray() || results.size() != passages) {
            throw malformed(results.size() + " scores came for " + passages + " passages");
        }
        double[] scores = new double[passages];
        BitSet seen = new BitSet(passages);
        for (JsonNode result : results) {
            int index = result.path("index").isInt() ? result.path("index").intValue() : -1;
            if (index < 0 || index >= passages || seen.get(index)) {
                throw malformed("an index matches no passage, or came twice");
            }
            JsonNode score = result.path(result.has("score") ? "score" : "relevance_score");
            if (!score.isNumber() || !Double.isFinite(score.numberValue().doubleValue())) {
                throw malformed("a score is not a finite number");
            }
            seen.set(index);
            scores[index] = score.numberValue().doubleValue();
        }
        return scores;
    }

    private ModelException malformed(String reason) {
        return new ModelException(name, Kind.MALFORMED_REPLY, reason);
    }
}
