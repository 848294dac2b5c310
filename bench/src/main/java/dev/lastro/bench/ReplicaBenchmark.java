package dev.lastro.bench;

import static java.util.Objects.requireNonNull;

import dev.lastro.bench.contender.LastroCollection;
import dev.lastro.bench.contender.Store;
import dev.lastro.bench.corpus.Text;
import dev.lastro.bench.measure.Report;
import dev.lastro.bench.measure.Sample;
import dev.lastro.bench.rig.Installation;
import dev.lastro.bench.rig.Waiting;
import dev.lastro.client.model.SearchMode;
import dev.lastro.testing.servers.Servers;
import dev.lastro.testing.servers.TestDatabase;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** How much of the searches' work a streaming replica takes from the primary. */
final class ReplicaBenchmark {
    /** An idle session reports its statistics within ten seconds. */
    private static final Duration UNTIL_REPORTED = Duration.ofSeconds(11);

    private static final int PASSES = 3;
    private static final int WRITTEN_MEANWHILE = 2_000;

    private final BenchStack stack;
    private final Store replica;
    private final LastroCollection lastro;
    private final List<String> queries;

    private ReplicaBenchmark(BenchStack stack, Store replica, List<String> queries) {
        this.stack = stack;
        this.replica = replica;
        this.lastro = stack.collection("mock");
        this.queries = queries;
    }

    static void run(BenchOptions setting) {
        Installation installation = new Installation();
        TestDatabase copy = Servers.shared().replicaOf(installation.database()).database();
        try (BenchStack stack = new BenchStack(installation, Map.of("lastro.replicas.urls", copy.jdbcUrl()));
                Store replica = new Store(copy)) {
            new ReplicaBenchmark(stack, replica, setting.data().claims())
                    .measure(setting.data().abstracts(), setting.runs());
        }
    }

    private void measure(List<Text> corpus, int runs) {
        lastro.add(corpus);
        lastro.awaitIndex();
        stack.store().settle();
        Report.heading("Hybrid searches over %,d passages, with one replica", lastro.passages());
        queries.forEach(this::search);
        Waiting.pause(UNTIL_REPORTED);
        Sample time = new Sample();
        Sample searches = new Sample();
        for (int run = 0; run < runs; run++) {
            time.add(shareOfActiveTime());
        }
        for (int run = 0; run < runs; run++) {
            searches.add(shareOfSearchesWhileLoading(corpus.subList(0, WRITTEN_MEANWHILE)));
        }
        Report.row("The replica's share of PostgreSQL's active time", time, "");
        Report.row("Its share of the searches during a bulk load", searches, "");
    }

    /** The primary's time includes all that the API and the worker do in the background. */
    private double shareOfActiveTime() {
        double primaryBefore = activeMillis(stack.store());
        double replicaBefore = activeMillis(replica);
        for (int pass = 0; pass < PASSES; pass++) {
            queries.forEach(this::search);
        }
        Waiting.pause(UNTIL_REPORTED);
        double onReplica = activeMillis(replica) - replicaBefore;
        return onReplica / (onReplica + activeMillis(stack.store()) - primaryBefore);
    }

    private double shareOfSearchesWhileLoading(List<Text> texts) {
        LastroCollection other = stack.collection("mock");
        double before = searchesOnReplica();
        CompletableFuture<Void> load = CompletableFuture.runAsync(() -> other.add(texts), Thread::startVirtualThread);
        int sent = 0;
        while (!load.isDone()) {
            search(queries.get(sent++ % queries.size()));
        }
        load.join();
        return (searchesOnReplica() - before) / sent;
    }

    private void search(String query) {
        lastro.search(query, SearchMode.HYBRID);
    }

    private double searchesOnReplica() {
        return stack.api().metric("lastro_retrievals_total", "server=\"replica\"");
    }

    private static double activeMillis(Store server) {
        return requireNonNull(server.jdbc()
                .queryForObject(
                        "select active_time from pg_stat_database where datname = current_database()", Double.class));
    }
}
