package dev.lastro.cli.evaluation;

import dev.lastro.cli.client.Api;
import dev.lastro.cli.client.CliException;
import dev.lastro.cli.client.JsonTrees;
import dev.lastro.cli.client.Request;
import dev.lastro.cli.terminal.Terminal;
import dev.lastro.measures.relevance.Relevance;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.ToDoubleFunction;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Asks a collection every question in one mode, one at a time so that the latencies are the server's own. */
public record Evaluation(Api api, String collectionPath, Terminal terminal, int passages) {

    private static final double MEDIAN = 0.5;
    private static final double TAIL = 0.95;

    public ObjectNode run(String mode, List<Judged> questions) {
        List<Relevance> scores = new ArrayList<>();
        List<Double> millis = new ArrayList<>();
        for (Judged question : questions) {
            terminal.progress(mode + ": " + scores.size() + " of " + questions.size());
            long began = System.nanoTime();
            JsonNode reply = api.call(Request.post(
                    collectionPath + "/search",
                    JsonTrees.object()
                            .put("query", question.text())
                            .put("mode", mode)
                            .put("k", passages)));
            millis.add((System.nanoTime() - began) / 1e6);
            if (!reply.path("degraded").isEmpty()) {
                throw new CliException("A search had to do without " + reply.path("degraded")
                        + ", so the figures would mislead. See `lastro status`.");
            }
            scores.add(Relevance.of(
                    reply.path("hits")
                            .valueStream()
                            .map(hit -> hit.path("document_id").asString())
                            .toList(),
                    question.grades()));
        }
        Collections.sort(millis);
        return JsonTrees.object()
                .put("mode", mode)
                .put("ndcg_at_10", mean(scores, Relevance::ndcg))
                .put("recall_at_10", mean(scores, Relevance::recall))
                .put("mrr_at_10", mean(scores, Relevance::reciprocalRank))
                .put("p50_ms", millis.get((int) (MEDIAN * (millis.size() - 1))))
                .put("p95_ms", millis.get((int) (TAIL * (millis.size() - 1))));
    }

    private static double mean(List<Relevance> scores, ToDoubleFunction<Relevance> measure) {
        return scores.stream().mapToDouble(measure).average().orElse(0);
    }
}
