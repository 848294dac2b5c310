package dev.lastro.cli.evaluation;

import dev.lastro.cli.ingest.JsonTrees;
import dev.lastro.cli.terminal.CliException;
import dev.lastro.cli.terminal.Terminal;
import dev.lastro.client.CollectionClient;
import dev.lastro.client.model.Hit;
import dev.lastro.client.model.SearchMode;
import dev.lastro.client.model.SearchReply;
import dev.lastro.client.model.SearchRequest;
import dev.lastro.measures.relevance.Relevance;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import tools.jackson.databind.node.ObjectNode;

/** Asks a collection every question in one mode, one at a time so that the latencies are the server's own. */
public record Evaluation(CollectionClient collection, Terminal terminal, int passages) {

    /** The relevance below which a hit counts as no result. */
    public static final double MIN_RELEVANCE = 0.3;

    private static final double MEDIAN = 0.5;
    private static final double TAIL = 0.95;

    public ObjectNode run(SearchMode mode, List<BeirFolder.JudgedQuestion> questions) {
        return run(
                mode.label(),
                query -> search(SearchRequest.builder(query).mode(mode).k(passages)),
                questions);
    }

    /** The ranker gives the ids of a question's documents, best first. */
    public ObjectNode run(
            String name, Function<String, List<String>> ranker, List<BeirFolder.JudgedQuestion> questions) {
        List<Relevance> scores = new ArrayList<>();
        List<Double> millis = new ArrayList<>();
        for (BeirFolder.JudgedQuestion question : questions) {
            terminal.progress(name + ": " + scores.size() + " of " + questions.size());
            long began = System.nanoTime();
            List<String> found = ranker.apply(question.text());
            millis.add((System.nanoTime() - began) / 1e6);
            scores.add(Relevance.of(found, question.grades()));
        }
        Collections.sort(millis);
        return JsonTrees.object()
                .put("mode", name)
                .put("ndcg_at_10", mean(scores, Relevance::ndcg))
                .put("recall_at_10", mean(scores, Relevance::recall))
                .put("mrr_at_10", mean(scores, Relevance::reciprocalRank))
                .put("p50_ms", millis.get((int) (MEDIAN * (millis.size() - 1))))
                .put("p95_ms", millis.get((int) (TAIL * (millis.size() - 1))));
    }

    /** The share of the questions for which a hybrid search has a relevant enough hit. */
    public double shareWithHit(List<BeirFolder.JudgedQuestion> questions) {
        return questions.stream()
                .mapToDouble(question -> search(
                                SearchRequest.builder(question.text()).k(1).minRelevance(MIN_RELEVANCE))
                        .size())
                .average()
                .orElse(0);
    }

    private List<String> search(SearchRequest.Builder request) {
        SearchReply reply = collection.search(request.build());
        if (!reply.degraded().isEmpty()) {
            throw new CliException("A search had to do without " + reply.degraded()
                    + ", so the figures would mislead. See `lastro status`.");
        }
        return reply.hits().stream().map(Hit::documentId).toList();
    }

    private static double mean(List<Relevance> scores, ToDoubleFunction<Relevance> measure) {
        return scores.stream().mapToDouble(measure).average().orElse(0);
    }
}
