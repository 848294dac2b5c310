package dev.lastro.bench;

import static java.util.Objects.requireNonNull;

import dev.lastro.bench.contender.LastroCollection;
import dev.lastro.bench.measure.Parallel;
import dev.lastro.bench.measure.Report;
import dev.lastro.bench.measure.Sample;
import dev.lastro.bench.measure.Turns;
import dev.lastro.bench.rig.Installation;
import dev.lastro.client.CollectionAdminClient;
import dev.lastro.client.LastroClient;
import dev.lastro.client.model.CatalogRequest;
import dev.lastro.client.model.CatalogRequest.EntryFields;
import dev.lastro.client.model.CatalogRequest.SourceFields;
import dev.lastro.client.model.CollectionRequest;
import dev.lastro.client.model.Receipt;
import dev.lastro.client.model.WriteOptions;
import dev.lastro.client.model.WriteRequest;
import dev.lastro.consumer.indexing.CatalogCache;
import dev.lastro.consumer.indexing.CatalogSettings;
import dev.lastro.index.IndexConfiguration;
import dev.lastro.index.catalog.Catalog;
import dev.lastro.index.catalog.CatalogReader;
import dev.lastro.index.collection.CollectionStore;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.protocol.Content;
import dev.lastro.protocol.DocumentKey;
import dev.lastro.testing.provider.MockProvider;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.springframework.boot.Banner;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/** What the catalog cache saves in preparing documents, and that it costs nothing end to end. */
final class CatalogBenchmark {

    private static final int SOURCES = 102;
    private static final int ENTRIES = 35_020;
    private static final int ENTRIES_AT_ONCE = 5_000;
    private static final int PREPARATIONS = 25;
    private static final int WARM_UP_RUNS = 2;
    private static final int BATCHES = 20;
    private static final int BATCH_LINES = 50;
    private static final List<String> COLLECTIONS = List.of("one", "two", "three");

    @EnableAutoConfiguration
    @Import(IndexConfiguration.class)
    static class IndexOnly {
        @Bean
        Clock clock() {
            return Clock.systemUTC();
        }
    }

    private CatalogBenchmark() {}

    static void run(BenchOptions setting) {
        try (MockProvider provider = MockProvider.start();
                Installation withCache = new Installation().withMockModel(provider.url());
                Installation without = new Installation()
                        .withMockModel(provider.url())
                        .with(Map.of("lastro.catalog-cache.size", "0"))) {
            LastroClient cached = withCache.start("all").awaitReady().client();
            LastroClient direct = without.start("all").awaitReady().client();
            for (LastroClient api : List.of(cached, direct)) {
                COLLECTIONS.forEach(collection -> load(api, collection));
            }
            Report.heading("A catalog of %,d entries and %d sources", ENTRIES, SOURCES);
            preparations(withCache, setting.runs());
            AtomicInteger rounds = new AtomicInteger();
            for (List<String> collections : List.of(COLLECTIONS.subList(0, 1), COLLECTIONS)) {
                Report.heading(
                        "Indexing %,d documents into %d collection(s)", BATCHES * BATCH_LINES, collections.size());
                endToEnd(cached, direct, setting.runs(), api -> index(api, collections, rounds.getAndIncrement()));
            }
        }
    }

    private static void preparations(Installation installation, int runs) {
        Map<String, Object> settings = new HashMap<>(installation.database().springProperties());
        settings.putAll(Map.of("spring.flyway.enabled", false, "logging.level.root", "error"));
        try (ConfigurableApplicationContext index = new SpringApplicationBuilder(IndexOnly.class)
                .web(WebApplicationType.NONE)
                .bannerMode(Banner.Mode.OFF)
                .properties(settings)
                .run()) {
            CatalogReader reader = index.getBean(CatalogReader.class);
            CollectionView collection = index.getBean(CollectionStore.class)
                    .find(COLLECTIONS.getFirst())
                    .orElseThrow();
            Sample rebuilt = new Sample();
            Sample cached = new Sample();
            Sample direct = new Sample();
            for (int run = 0; run < runs; run++) {
                rebuilt.add(Sample.millisOf(() -> prepare(collection, documents -> reader.snapshot(collection.id()))));
                CatalogCache cold = new CatalogCache(
                        reader,
                        new CatalogSettings(Set.of("*"), 1, Duration.ZERO),
                        new SimpleMeterRegistry(),
                        Clock.systemUTC());
                cached.add(Sample.millisOf(
                        () -> prepare(collection, documents -> cold.catalogFor(collection, documents))));
                direct.add(
                        Sample.millisOf(() -> prepare(collection, documents -> reader.lookUp(collection, documents))));
            }
            Report.row(PREPARATIONS + " preparations, each building a snapshot", rebuilt, "ms");
            Report.row("With the cache, starting cold", cached, "ms");
            Report.row("With direct look-ups", direct, "ms");
            Report.figure("The cache saves", 100 * (1 - cached.median() / rebuilt.median()), "%");
            Report.figure("Direct look-ups save", 100 * (1 - direct.median() / rebuilt.median()), "%");
        }
    }

    private static void prepare(CollectionView collection, Function<Map<DocumentKey, Content>, Catalog> catalogs) {
        for (int i = 0; i < PREPARATIONS; i++) {
            DocumentKey key = new DocumentKey(collection.name(), "bench", "d" + i);
            Content own = Content.of("text");
            if (catalogs.apply(Map.of(key, own)).fill(key, own).url() == null) {
                throw new IllegalStateException("The catalog gave " + key.id() + " no url");
            }
        }
    }

    private static void endToEnd(LastroClient cached, LastroClient direct, int runs, Consumer<LastroClient> index) {
        for (int run = 0; run < WARM_UP_RUNS; run++) {
            List.of(cached, direct).forEach(index);
        }
        Map<LastroClient, Sample> millis =
                Turns.take(runs, List.of(cached, direct), api -> Sample.millisOf(() -> index.accept(api)));
        Sample with = requireNonNull(millis.get(cached));
        Sample without = requireNonNull(millis.get(direct));
        Report.row("Without the cache", without, "ms");
        Report.row("With the cache", with, "ms");
        Report.figure("With over without", with.median() / without.median(), "");
    }

    private static void index(LastroClient api, List<String> collections, int round) {
        Map<String, List<UUID>> writeIds = new HashMap<>();
        for (int batch = 0; batch < BATCHES; batch++) {
            int first = (round * BATCHES + batch) * BATCH_LINES;
            String collection = collections.get(batch % collections.size());
            List<WriteRequest> writes = IntStream.range(first, first + BATCH_LINES)
                    .mapToObj(i -> WriteRequest.upsert("d" + i)
                            .text("The body of document " + i + ".")
                            .build())
                    .toList();
            List<UUID> ids = writeIds.computeIfAbsent(collection, unused -> new ArrayList<>());
            api.collection(collection)
                    .writeAll(writes, WriteOptions.DEFAULT)
                    .forEach(receipt -> ids.add(requireNonNull(receipt.writeId())));
        }
        writeIds.forEach((collection, ids) -> {
            List<Receipt> receipts = api.collection(collection).receipts(ids, LastroCollection.LONGEST_WAIT);
            if (receipts.stream()
                            .filter(receipt -> receipt.outcome() == Receipt.WriteStatus.INDEXED)
                            .count()
                    != ids.size()) {
                throw new IllegalStateException("Not every document was indexed");
            }
        });
    }

    private static void load(LastroClient api, String name) {
        CollectionAdminClient collection = api.admin().collection(name);
        collection.put(CollectionRequest.builder().model("mock").build());
        List<SourceFields> sources = IntStream.range(0, SOURCES)
                .mapToObj(i -> SourceFields.named("s" + i)
                        .withUrlTemplate("https://example.org/" + i + "/{id}")
                        .withMetadata(Map.of("team", "t" + i)))
                .toList();
        collection.editCatalog(CatalogRequest.of(sources, List.of()));
        List<EntryFields> entries = IntStream.range(0, ENTRIES)
                .mapToObj(i -> EntryFields.of("*", "d" + i)
                        .withSource("s" + i % SOURCES)
                        .withTitle("Title " + i)
                        .withMetadata(Map.of("rank", i)))
                .toList();
        Parallel.batches(entries, ENTRIES_AT_ONCE)
                .forEach(part -> collection.editCatalog(CatalogRequest.of(List.of(), part)));
    }
}
