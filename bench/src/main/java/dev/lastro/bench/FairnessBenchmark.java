package dev.lastro.bench;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lastro.bench.contender.LastroCollection;
import dev.lastro.bench.corpus.Recombiner;
import dev.lastro.bench.corpus.Text;
import dev.lastro.bench.measure.Goal;
import dev.lastro.bench.measure.Report;
import dev.lastro.bench.measure.Sample;
import dev.lastro.bench.measure.Turns;
import dev.lastro.bench.rig.Installation;
import dev.lastro.bench.rig.Waiting;
import dev.lastro.client.AdminClient;
import dev.lastro.client.CollectionClient;
import dev.lastro.client.RawResponse;
import dev.lastro.client.RequestRefusedException;
import dev.lastro.client.model.SearchMode;
import dev.lastro.client.model.WriteOptions;
import dev.lastro.client.model.WriteRequest;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** What a quiet tenant gets beside a noisy one, and what that costs the noisy one. */
final class FairnessBenchmark {

    private static final int BACKFILL = 12_000;
    private static final int QUIET_DOCUMENTS = 20;
    private static final int SEARCHED = 2_000;
    private static final int UPLOAD_BYTES = 9 << 20;
    private static final Duration PROVIDER = Duration.ofMillis(200);

    /** In each run, the quiet tenant makes this many requests, and rests this many times their idle time after each. */
    private static final int PROBES = 8;

    private static final int REST = 5;
    private static final Duration SHORTEST_REST = Duration.ofMillis(300);
    private static final Duration ALONE = Duration.ofSeconds(3);

    private final BenchStack stack;
    private final Recombiner fresh;
    private final List<Text> abstracts;
    private final int runs;

    private FairnessBenchmark(BenchStack stack, BenchOptions setting) {
        this.stack = stack;
        this.abstracts = setting.data().abstracts();
        this.fresh = new Recombiner(abstracts);
        this.runs = setting.runs();
    }

    /** The progress is null where the noisy tenant gets nothing done. */
    private record Scenario(
            String name,
            String model,
            Consumer<Flood> noise,
            @Nullable ToLongFunction<Flood> progress,
            Consumer<LastroCollection> probe) {}

    static void run(BenchOptions setting) {
        try (BenchStack stack = new BenchStack(BenchStack.NO_CACHES)) {
            FairnessBenchmark benchmark = new FairnessBenchmark(stack, setting);
            benchmark.warmUp(stack);
            Optional.ofNullable(setting.baseline()).ifPresent(benchmark::compareOneTenant);
            stack.provider().delay(PROVIDER);
            benchmark.scenarios().stream()
                    .filter(scenario -> scenario.name().contains(setting.only()))
                    .forEach(benchmark::measure);
            if (setting.only().isEmpty()) {
                HashedQueues.measure(stack.installation(), BACKFILL, QUIET_DOCUMENTS, PROVIDER);
            }
        }
    }

    private List<Scenario> scenarios() {
        Recombiner flooded = new Recombiner(abstracts.reversed());
        return List.of(
                new Scenario(
                        "Backfills 12,000 by AMQP; another's 20 in bulk",
                        "mock",
                        flood -> flood.keepBacklog(BACKFILL, flooded, texts -> flood.backfillByAmqp(1, texts)),
                        Flood::indexed,
                        this::writeInBulk),
                new Scenario(
                        "The same by HTTP, with minilm",
                        "minilm",
                        flood -> flood.keepBacklog(BACKFILL, flooded, flood::backfillByHttp),
                        Flood::indexed,
                        this::writeInBulk),
                new Scenario(
                        "200 tenants of Zipf sizes backfill 12,000; the same",
                        "mock",
                        flood -> flood.keepBacklog(BACKFILL, flooded, texts -> flood.backfillByAmqp(200, texts)),
                        Flood::indexed,
                        this::writeInBulk),
                new Scenario(
                        "Updates one document 500 times, over and over; another's live write",
                        "mock",
                        flood -> flood.updateOneDocument(500),
                        Flood::served,
                        this::writeLive),
                new Scenario(
                        "Fills the live lane; another's write and delete",
                        "mock",
                        flood -> flood.fillTheLiveLane(flooded),
                        Flood::indexed,
                        this::writeAndDelete),
                new Scenario(
                        "Runs 64 searchers, with minilm; another's search",
                        "minilm",
                        this::search,
                        Flood::served,
                        this::searchOnce),
                new Scenario(
                        "Runs 64 searchers, with minilm; another's live write",
                        "minilm",
                        this::search,
                        Flood::served,
                        this::writeLive),
                new Scenario(
                        "Stalls 20 uploads of 100 MiB; another's upload",
                        "mock",
                        flood -> flood.stallUploads(20, 100 << 20),
                        null,
                        this::upload));
    }

    private void measure(Scenario scenario) {
        Report.heading("%s", scenario.name());
        Sample idle = new Sample();
        Sample busy = new Sample();
        Sample kept = new Sample();
        AtomicInteger refusals = new AtomicInteger();
        for (int run = 0; run < runs; run++) {
            LastroCollection quiet = stack.collection(scenario.model());
            quiet.add(fresh.next(SEARCHED / 10));
            probe(scenario, quiet, new Sample(), Duration.ZERO, refusals);
            probe(scenario, quiet, idle, SHORTEST_REST, refusals);
            Duration rest = Duration.ofMillis(Math.max(SHORTEST_REST.toMillis(), Math.round(REST * idle.median())));
            try (Flood flood = new Flood(stack, quiet)) {
                scenario.noise().accept(flood);
                ToLongFunction<Flood> progress = requireNonNullElse(scenario.progress(), any -> 0);
                double before = rate(flood, progress, () -> Waiting.pause(ALONE));
                double beside = rate(flood, progress, () -> probe(scenario, quiet, busy, rest, refusals));
                double after = rate(flood, progress, () -> Waiting.pause(ALONE));
                if (scenario.progress() != null && after == 0) {
                    throw new IllegalStateException("The noise was over before the last request was timed");
                }
                kept.add(2 * beside / (before + after));
            }
            clear(quiet);
        }
        Report.figure("Quiet tenant, idle p95", idle.quantile(0.95), "ms");
        Report.figure("Beside the noisy one, p95", busy.quantile(0.95), "ms");
        Report.figure("Beside over idle, p50", busy.median() / idle.median(), "times");
        Report.figure("Beside over idle, p95", busy.quantile(0.95) / idle.quantile(0.95), Goal.atMost(3));
        Report.figure("Refusals", refusals.get(), Goal.atMost(0));
        if (scenario.progress() != null) {
            Report.figure("Share of its rate that the noisy one keeps", kept.median(), Goal.atLeast(0.8));
        }
    }

    private static void probe(
            Scenario scenario, LastroCollection quiet, Sample millis, Duration rest, AtomicInteger refusals) {
        for (int probe = 0; probe < PROBES; probe++) {
            try {
                millis.add(Sample.millisOf(() -> scenario.probe().accept(quiet)));
            } catch (RequestRefusedException e) {
                refusals.incrementAndGet();
            }
            Waiting.pause(rest);
        }
    }

    private static double rate(Flood flood, ToLongFunction<Flood> progress, Runnable meanwhile) {
        long before = progress.applyAsLong(flood);
        double seconds = Sample.secondsOf(meanwhile);
        return (progress.applyAsLong(flood) - before) / seconds;
    }

    private void compareOneTenant(Path jar) {
        Report.heading(
                "One tenant's backfill of %,d through an instant provider, against %s", BACKFILL, jar.getFileName());
        try (BenchStack baseline = new BenchStack(new Installation().withJar(jar), BenchStack.NO_CACHES)) {
            warmUp(baseline);
            List<Text> texts = fresh.next(BACKFILL);
            Map<BenchStack, Sample> rates = Turns.take(runs, List.of(stack, baseline), build -> {
                LastroCollection collection = build.collection("mock");
                return BACKFILL
                        / Sample.secondsOf(() -> {
                            collection.add(texts);
                            collection.awaitIndex();
                        });
            });
            Sample own = requireNonNull(rates.get(stack));
            Sample other = requireNonNull(rates.get(baseline));
            Report.row("This build", own, "a second");
            Report.row("The baseline", other, "a second");
            Report.figure("This build over the baseline", own.median() / other.median(), Goal.atLeast(0.95));
        }
    }

    private void warmUp(BenchStack build) {
        build.collection("mock").add(fresh.next(BACKFILL / 2));
    }

    /** Deleting the collection drops what is left of the flood. */
    private void clear(LastroCollection collection) {
        AdminClient admin = stack.api().client().admin();
        admin.collection(collection.collection()).delete();
        Waiting.until(
                "the flood to be gone",
                Duration.ofMinutes(5),
                () -> stack.store().count("collections where deleted_name is not null") == 0
                        && admin.status().lanes().values().stream().allMatch(lane -> lane.backlog() == 0));
    }

    private void search(Flood flood) {
        flood.backfillByHttp(fresh.next(SEARCHED / 4));
        Waiting.until("the searched documents", Duration.ofMinutes(5), () -> flood.indexed() == SEARCHED / 4);
        flood.search(64, abstracts);
    }

    private void searchOnce(LastroCollection quiet) {
        quiet.hits(abstracts.getFirst().title(), SearchMode.HYBRID);
    }

    private void writeInBulk(LastroCollection quiet) {
        quiet.add(fresh.next(QUIET_DOCUMENTS));
    }

    private void writeLive(LastroCollection quiet) {
        quiet.await(List.of(quiet.put(fresh.next(1).getFirst(), LastroCollection.LONGEST_WAIT)));
    }

    private void writeAndDelete(LastroCollection quiet) {
        Text text = fresh.next(1).getFirst();
        quiet.await(List.of(quiet.put(text, LastroCollection.LONGEST_WAIT)));
        clientOf(quiet).write(WriteRequest.delete(text.id()), WriteOptions.waiting(LastroCollection.LONGEST_WAIT));
    }

    /** The file has no text, so it is deleted again, or its dead letter would stay in the spool. */
    private void upload(LastroCollection quiet) {
        RawResponse reply = stack.api()
                .client()
                .send("PUT", "/v1/collections/" + quiet.collection() + "/files/scan", new byte[UPLOAD_BYTES]);
        if (!reply.isSuccess()) {
            throw new IllegalStateException("The quiet tenant's upload was refused: " + reply.text());
        }
        clientOf(quiet).write(WriteRequest.delete("scan"), WriteOptions.waiting(LastroCollection.LONGEST_WAIT));
    }

    private CollectionClient clientOf(LastroCollection quiet) {
        return stack.api().client().collection(quiet.collection());
    }
}
