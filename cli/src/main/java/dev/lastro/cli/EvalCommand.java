package dev.lastro.cli;

import dev.lastro.cli.evaluation.BeirFolder;
import dev.lastro.cli.evaluation.Evaluation;
import dev.lastro.cli.evaluation.LucenePeer;
import dev.lastro.cli.ingest.JsonTrees;
import dev.lastro.cli.terminal.CliException;
import dev.lastro.client.CollectionClient;
import dev.lastro.client.model.SearchMode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "eval", description = "Measure search against the labelled questions of a BEIR folder.")
final class EvalCommand implements Runnable {

    private static final String HEADING = "MODE     nDCG@10  RECALL@10  MRR@10  P50 MS  P95 MS";

    @Parameters(paramLabel = "DIR", description = "With corpus.jsonl, queries.jsonl and qrels.tsv.")
    Path folder = Path.of("");

    @Option(names = "--load", description = "Index the corpus first.")
    boolean load;

    @Option(names = "--mode", split = ",", paramLabel = "MODE", description = "The modes to measure (all three).")
    List<SearchMode> modes = List.of(SearchMode.values());

    @Option(names = "-k", paramLabel = "N", description = "How many passages each search asks for (50).")
    int passages = 50;

    @Option(names = "--lucene", description = "Also measure Lucene's BM25 on the corpus, in this process's memory.")
    boolean lucene;

    @Option(
            names = "--off-topic",
            paramLabel = "DIR",
            description =
                    "In place of the ranking, measure relevance: on the folder's own questions, and on those of this other one.")
    @Nullable
    Path offTopic;

    private final Session session;

    EvalCommand(Session session) {
        this.session = session;
    }

    @Override
    public void run() {
        BeirFolder data = new BeirFolder(folder);
        List<BeirFolder.JudgedQuestion> questions = data.questions();
        CollectionClient collection = session.documents();
        if (load) {
            index(data.corpus());
        } else if (!collection.documents("").withPageSize(1).iterator().hasNext()) {
            throw new CliException(
                    "The collection has no documents in this tenant. Add --load to index the corpus first.");
        }
        Evaluation evaluation = new Evaluation(collection, session.terminal(), passages);
        if (offTopic != null) {
            showRelevance(evaluation, questions, new BeirFolder(offTopic).questions());
            return;
        }
        ObjectNode result = JsonTrees.object().put("queries", questions.size());
        ArrayNode rows = result.putArray("modes");
        modes.forEach(mode -> rows.add(evaluation.run(mode, questions)));
        if (lucene) {
            try (LucenePeer peer = new LucenePeer(data.documents())) {
                rows.add(evaluation.run("lucene", peer::search, questions));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        session.show(result, () -> print(questions.size(), rows));
    }

    private void showRelevance(
            Evaluation evaluation, List<BeirFolder.JudgedQuestion> own, List<BeirFolder.JudgedQuestion> others) {
        double kept = evaluation.shareWithHit(own);
        double refused = 1 - evaluation.shareWithHit(others);
        session.show(
                JsonTrees.object().put("on_topic_with_hit", kept).put("off_topic_without_hit", refused),
                String.format(
                        Locale.ROOT,
                        "At a relevance of %.1f, %.1f%% of %,d own questions have a hit, and %.1f%% of %,d off-topic ones have none.",
                        Evaluation.MIN_RELEVANCE,
                        100 * kept,
                        own.size(),
                        100 * refused,
                        others.size()));
    }

    /** As {@code lastro ingest} would, with its summary among the notes so that the figures are the only result. */
    private void index(Path corpus) {
        try (Session aside = session.aside()) {
            IngestCommand ingest = new IngestCommand(aside);
            ingest.paths.add(corpus);
            if (ingest.call() != Session.SUCCESS) {
                throw new CliException("Part of the corpus failed, so the figures would mislead.");
            }
        }
    }

    private void print(int questions, ArrayNode rows) {
        session.terminal().print(questions + " queries; a document ranks where its best passage does.");
        session.terminal().print(HEADING);
        for (JsonNode row : rows) {
            session.terminal()
                    .print(String.format(
                            Locale.ROOT,
                            "%-7s  %7.3f  %9.3f  %6.3f  %6.1f  %6.1f",
                            row.path("mode").asString(),
                            row.path("ndcg_at_10").asDouble(),
                            row.path("recall_at_10").asDouble(),
                            row.path("mrr_at_10").asDouble(),
                            row.path("p50_ms").asDouble(),
                            row.path("p95_ms").asDouble()));
        }
    }
}
