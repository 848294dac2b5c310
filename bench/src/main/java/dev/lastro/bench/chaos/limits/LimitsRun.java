package dev.lastro.bench.chaos.limits;

import dev.lastro.bench.rig.BrokerLogin;
import dev.lastro.bench.rig.Installation;
import dev.lastro.bench.rig.ServerProcess;
import dev.lastro.client.model.CollectionRequest;
import dev.lastro.testing.provider.MockProvider;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;

/** Tries each limit that the docs state on an API and a worker with the default settings and the launcher's heap. */
public final class LimitsRun {

    private static final int KIB = 1 << 10;
    private static final int MIB = 1 << 20;
    private static final String TOO_LARGE = "413 too_large";
    private static final String INVALID = "400 invalid";
    private static final String DEAD_LETTER = "dead letter too_large";

    private record Limit(
            String name, BiFunction<SizedInputs, Integer, String> input, int under, int over, String refusal) {
        Limit(String name, BiFunction<SizedInputs, Integer, String> input, int limit, String refusal) {
            this(name, input, limit, limit + 1, refusal);
        }
    }

    /** The figures are the docs', and are not read from the settings: a default that drifts has to fail. */
    private static final List<Limit> LIMITS = List.of(
            new Limit("id bytes", SizedInputs::id, KIB, INVALID),
            new Limit("title bytes", SizedInputs::title, 16 * KIB, TOO_LARGE),
            new Limit("url bytes", SizedInputs::url, 8 * KIB, INVALID),
            new Limit("source bytes", SizedInputs::source, 256, INVALID),
            new Limit("tenant bytes", SizedInputs::tenant, 256, INVALID),
            new Limit("group bytes", SizedInputs::groupBytes, 256, INVALID),
            new Limit("groups", SizedInputs::groups, 1_000, INVALID),
            new Limit("metadata bytes", SizedInputs::metadataBytes, 64 * KIB, TOO_LARGE),
            new Limit("metadata levels", SizedInputs::metadataDepth, 16, INVALID),
            new Limit("query characters", SizedInputs::query, 8_000, TOO_LARGE),
            new Limit("hits of a search", SizedInputs::hits, 100, INVALID),
            new Limit("passages of an answer", SizedInputs::evidence, 50, INVALID),
            new Limit("seconds of waiting", SizedInputs::waiting, 120, INVALID),
            new Limit("receipts", SizedInputs::receipts, 1_000, TOO_LARGE),
            new Limit("calibration pairs", SizedInputs::pairs, 5_000, INVALID),
            new Limit("filter levels", SizedInputs::filterDepth, 16, INVALID),
            new Limit("filter conditions", SizedInputs::filterConditions, 256, INVALID),
            // The parser counts a buffer at a time.
            new Limit("search body bytes", SizedInputs::searchBody, 2 * MIB, 2 * MIB + 16 * KIB, TOO_LARGE),
            new Limit("batch lines", SizedInputs::batchLines, 1_000, TOO_LARGE),
            new Limit("file bytes", SizedInputs::file, 100 * MIB, TOO_LARGE),
            new Limit("text bytes", SizedInputs::text, 8 * MIB, TOO_LARGE),
            new Limit("extracted bytes", SizedInputs::extractedText, 8 * MIB, DEAD_LETTER),
            // The API adds the key and the times, so a body of the full size makes a message that is over it.
            new Limit("message bytes by HTTP", SizedInputs::escapedText, 15 * MIB - KIB, 15 * MIB, TOO_LARGE),
            new Limit("message bytes by AMQP", SizedInputs::message, 15 * MIB, DEAD_LETTER),
            new Limit("batch bytes", SizedInputs::batchBytes, 32 * MIB, TOO_LARGE));

    private final ServerProcess api;
    private final ServerProcess worker;
    private final BrokerLogin broker;
    private final List<String> failures = new ArrayList<>();
    private int tenants;

    private LimitsRun(Installation installation) {
        this.api = installation.start("api", "-XX:TieredStopAtLevel=1");
        this.worker = installation.start("worker", "-XX:TieredStopAtLevel=1");
        this.broker = BrokerLogin.of(installation);
    }

    /** Returns what went wrong; nothing if every limit held. */
    public static List<String> perform() {
        try (MockProvider provider = MockProvider.start();
                Installation installation = new Installation().withMockModel(provider.url())) {
            System.out.println("The logs go to " + installation.logs());
            List<String> failures = new LimitsRun(installation).tryAll();
            System.out.println(failures.isEmpty() ? "Passed" : "FAILED\n" + String.join("\n", failures));
            return failures;
        }
    }

    private List<String> tryAll() {
        api.awaitReady()
                .client()
                .admin()
                .collection(InputSender.COLLECTION)
                .put(CollectionRequest.builder().model("mock").build());
        worker.awaitReady();
        for (Limit limit : LIMITS) {
            expect(InputSender.SERVED, limit, limit.under());
            expect(limit.refusal(), limit, limit.over());
        }
        // An outcome is stored before its process has let go of the input, so this comes last as well.
        api.awaitReady();
        worker.awaitReady();
        System.out.printf(
                "Both processes are up; resident: api %d MiB, worker %d MiB%n",
                api.residentBytes() / MIB, worker.residentBytes() / MIB);
        return failures;
    }

    private void expect(String wanted, Limit limit, int size) {
        long began = System.nanoTime();
        InputSender sender = new InputSender(api.client(), "tenant-" + ++tenants, broker, worker);
        String outcome = limit.input().apply(new SizedInputs(sender), size);
        long millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began);
        System.out.printf("%,11d %-22s %-22s %,7d ms%n", size, limit.name(), outcome, millis);
        if (!outcome.equals(wanted)) {
            failures.add(size + " " + limit.name() + " gave " + outcome + " in place of " + wanted);
        }
    }
}
