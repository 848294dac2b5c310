package dev.lastro.bench.contender;

import static java.util.Objects.requireNonNull;

import dev.lastro.bench.corpus.Text;
import dev.lastro.bench.measure.Parallel;
import dev.lastro.bench.rig.Waiting;
import dev.lastro.client.LastroClient;
import dev.lastro.client.model.AnswerReply;
import dev.lastro.client.model.CollectionRequest;
import dev.lastro.client.model.Hit;
import dev.lastro.client.model.Receipt;
import dev.lastro.client.model.SearchMode;
import dev.lastro.client.model.SearchReply;
import dev.lastro.client.model.SearchRequest;
import dev.lastro.client.model.WriteOptions;
import dev.lastro.client.model.WriteRequest;
import dev.lastro.index.collection.Partitions;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;

/** Lastro with its defaults, sent to in batches over HTTP. */
public final class LastroCollection implements Contender {

    private static final int BATCH_LINES = 250;
    /** Keeps a large load well inside the bulk lane's bound. */
    private static final int BATCHES_AHEAD = 32;

    private static final AtomicInteger COLLECTIONS = new AtomicInteger();

    public static final Duration LONGEST_WAIT = Duration.ofMinutes(2);

    private final LastroClient api;
    private final Store store;
    private final String model;
    private String name = "";
    private int generation;
    private long embedded;

    public LastroCollection(LastroClient api, Store store, String model) {
        this.api = api;
        this.store = store;
        this.model = model;
        reset();
    }

    /** The collection of this name, with whatever it holds already. */
    public LastroCollection(LastroClient api, Store store, String model, String name) {
        this.api = api;
        this.store = store;
        this.model = model;
        open(name);
    }

    @Override
    public String name() {
        return "Lastro";
    }

    @Override
    public void reset() {
        open("c" + COLLECTIONS.incrementAndGet());
        store.settle();
    }

    /** A peer's time includes its HNSW index, and so must Lastro's, which builds that after a first load. */
    @Override
    public void awaitIndex() {
        if (passages() > Partitions.EXACT_UP_TO) {
            Waiting.until(
                    "the HNSW index",
                    Duration.ofHours(2),
                    () -> store.count("pg_index where indisvalid and indexrelid = to_regclass('" + table() + "_hnsw')")
                            == 1);
        }
    }

    @Override
    public void add(List<Text> texts) {
        embedded = 0;
        Deque<List<Receipt>> sent = new ArrayDeque<>();
        for (List<Text> batch : Parallel.batches(texts, BATCH_LINES)) {
            sent.add(send(batch));
            if (sent.size() > BATCHES_AHEAD) {
                await(sent.remove());
            }
        }
        sent.forEach(this::await);
    }

    @Override
    public void replace(List<Text> texts) {
        add(texts);
    }

    @Override
    public long passages() {
        return store.count(table());
    }

    /** How many passages the last {@link #add} embedded. */
    public long embedded() {
        return embedded;
    }

    public String table() {
        return "passages_" + generation;
    }

    /** Sends a batch, and returns its receipts without waiting for the outcomes. */
    public List<Receipt> send(List<Text> batch) {
        return api.collection(name)
                .writeAll(batch.stream().map(LastroCollection::upsert).toList(), WriteOptions.DEFAULT);
    }

    /** Returns when every one of these writes is applied, and throws if one was not. */
    public void await(List<Receipt> receipts) {
        List<UUID> queued = new ArrayList<>();
        for (Receipt receipt : receipts) {
            switch (receipt.outcome()) {
                case QUEUED -> queued.add(requireNonNull(receipt.writeId()));
                case INDEXED, UNCHANGED -> embedded += requireNonNull(receipt.embedded());
                default -> throw new IllegalStateException("A document was not indexed: " + receipt);
            }
        }
        while (!queued.isEmpty()) {
            List<Receipt> later = api.collection(name).receipts(queued, LONGEST_WAIT);
            if (later.isEmpty()) {
                throw new IllegalStateException(
                        "No write was applied in two minutes; the logs are in bench/target/logs");
            }
            await(later);
            later.forEach(receipt -> queued.remove(receipt.writeId()));
        }
    }

    /** Sends one document by itself, and waits so long for its outcome. */
    public Receipt put(Text text, Duration wait) {
        return api.collection(name).write(upsert(text), WriteOptions.waiting(wait));
    }

    public AnswerReply ask(String question) {
        return api.withTimeout(Duration.ofMinutes(10)).collection(name).ask(question);
    }

    public SearchReply search(String query, SearchMode mode) {
        return api.collection(name)
                .search(SearchRequest.builder(query).mode(mode).build());
    }

    /** The hits of a search that has to find some, with every model and no cache. */
    public List<Hit> hits(String query, SearchMode mode) {
        return hits(SearchRequest.builder(query).mode(mode).build());
    }

    public List<Hit> hits(SearchRequest request) {
        List<Hit> hits = hitsIfAny(request);
        if (hits.isEmpty()) {
            throw new IllegalStateException("A search found nothing: " + request);
        }
        return hits;
    }

    public List<Hit> hitsIfAny(SearchRequest request) {
        SearchReply reply = api.collection(name).search(request);
        if (!reply.degraded().isEmpty() || !reply.cache().equals("miss")) {
            throw new IllegalStateException("A search was degraded or came from a cache: " + reply);
        }
        return reply.hits();
    }

    public String collection() {
        return name;
    }

    public static WriteRequest upsert(Text text) {
        WriteRequest.Builder upsert = WriteRequest.upsert(text.id()).text(text.body());
        return (text.title().isEmpty() ? upsert : upsert.title(text.title())).build();
    }

    private void open(String collection) {
        name = collection;
        generation = api.admin()
                .collection(name)
                .put(CollectionRequest.builder().model(model).build())
                .generation();
    }
}
