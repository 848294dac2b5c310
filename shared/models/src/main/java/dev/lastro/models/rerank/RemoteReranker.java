package dev.lastro.models.rerank;

import dev.lastro.models.ModelException;
import dev.lastro.models.ModelException.Kind;
import dev.lastro.models.ModelSpec;
import dev.lastro.models.Reranker;
import dev.lastro.models.remote.Endpoint;
import dev.lastro.models.remote.ModelCallGuard;
import io.github.resilience4j.circuitbreaker.CircuitBreakerRegistry;
import java.time.Duration;
import java.time.InstantSource;
import java.util.BitSet;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** A model behind {@code POST /rerank}. */
public final class RemoteReranker implements Reranker, AutoCloseable {
    private static final int BYTES_PER_RESULT = 4 * 1024;

    /** vLLM sends the passages back, and may write each character as an escape. */
    private static final int BYTES_PER_ECHOED_CHAR = 6;

    private final String name;
    private final ModelSpec.Provider provider;
    private final ModelCallGuard guard;
    private final Endpoint endpoint;

    public RemoteReranker(
            String name, ModelSpec.Provider provider, CircuitBreakerRegistry breakers, InstantSource clock) {
        this.name = name;
        this.provider = provider;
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
        ObjectNode request = JsonNodeFactory.instance.objectNode();
        request.put("model", provider.model()).put("query", query).put("top_n", passages.size());
        passages.forEach(request.putArray("documents")::add);
        long maxBytes = passages.stream()
                .mapToLong(passage -> BYTES_PER_RESULT + (long) passage.length() * BYTES_PER_ECHOED_CHAR)
                .sum();
        return guard.interactive(() -> read(endpoint.post(request, timeout, maxBytes), passages.size()));
    }

    @Override
    public void close() {
        endpoint.close();
    }

    /** Results come best first, so each is placed by its index. */
    private double[] read(JsonNode reply, int passages) {
        JsonNode results = reply.path("results");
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
            JsonNode score = result.path("relevance_score");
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
