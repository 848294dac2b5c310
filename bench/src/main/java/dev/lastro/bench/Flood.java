package dev.lastro.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.lastro.bench.contender.LastroCollection;
import dev.lastro.bench.corpus.Recombiner;
import dev.lastro.bench.corpus.Text;
import dev.lastro.bench.measure.Parallel;
import dev.lastro.bench.rig.BrokerLogin;
import dev.lastro.bench.rig.Waiting;
import dev.lastro.client.CollectionClient;
import dev.lastro.client.RequestRefusedException;
import dev.lastro.client.model.KeyRequest;
import dev.lastro.client.model.Receipt;
import dev.lastro.client.model.Role;
import dev.lastro.client.model.WriteOptions;
import dev.lastro.client.model.WriteRequest;
import dev.lastro.producer.AmqpLastroProducer;
import dev.lastro.producer.Document;
import dev.lastro.producer.ProducerSettings;
import dev.lastro.protocol.Lane;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** What a noisy tenant does, from when it is made until it is closed. */
final class Flood implements AutoCloseable {

    static final String TENANT = "noisy";

    private static final int BATCH_LINES = 500;
    private static final Duration AFTER_REFUSAL = Duration.ofMillis(100);
    private static final Duration TOP_UP_INTERVAL = Duration.ofMillis(500);

    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final AtomicLong served = new AtomicLong();
    private final BenchStack stack;
    private final LastroCollection collection;
    private final CollectionClient client;
    private final AmqpLastroProducer producer;
    private final Random random = new Random(1);
    private volatile boolean closed;

    Flood(BenchStack stack, LastroCollection collection) {
        this.stack = stack;
        this.collection = collection;
        this.client = stack.api().client().inTenant(TENANT).collection(collection.collection());
        BrokerLogin broker = BrokerLogin.of(stack.installation());
        this.producer = new AmqpLastroProducer(
                broker.factory(), broker.addresses(), ProducerSettings.DEFAULT.withCollection(collection.collection()));
    }

    long served() {
        return served.get();
    }

    long indexed() {
        return stack.store()
                .count(
                        "documents where fingerprint is not null and tenant like 'noisy%' and collection_id in (select id from collections where deleted_name is null)");
    }

    void backfillByHttp(List<Text> texts) {
        Parallel.batches(texts, BATCH_LINES).forEach(batch -> send(batch, WriteOptions.DEFAULT.inBulk()));
    }

    /** Sends so many documents, and from then on replaces those that have been indexed, so that the backlog stays as long. */
    void keepBacklog(int documents, Recombiner fresh, Consumer<List<Text>> sender) {
        sender.accept(fresh.next(documents));
        AtomicLong sent = new AtomicLong(documents);
        repeat(1, () -> {
            Waiting.pause(TOP_UP_INTERVAL);
            int done = (int) (documents - sent.get() + indexed());
            sender.accept(fresh.next(done));
            sent.addAndGet(done);
        });
    }

    /** Each document's tenant is drawn from so many, with a chance in inverse proportion to the tenant's rank. */
    void backfillByAmqp(int tenants, List<Text> texts) {
        producer.publishAll(texts.stream()
                .map(text -> Document.builder(text.id())
                        .tenant(TENANT + zipfRank(tenants, random))
                        .text(text.body())
                        .bulk()
                        .build())
                .toList());
    }

    /** In rounds of so many, each of which waits for its last write. */
    void updateOneDocument(int updates) {
        AtomicLong revision = new AtomicLong();
        repeat(
                1,
                () -> IntStream.rangeClosed(1, updates)
                        .takeWhile(any -> !closed)
                        .forEach(update -> {
                            Duration wait = update == updates ? LastroCollection.LONGEST_WAIT : Duration.ZERO;
                            client.write(
                                    WriteRequest.upsert("hot")
                                            .text("Revision " + revision.incrementAndGet())
                                            .build(),
                                    WriteOptions.waiting(wait));
                            served.incrementAndGet();
                        }));
    }

    void fillTheLiveLane(Recombiner fresh) {
        repeat(1, () -> send(fresh.next(Lane.MAX_LIVE_BATCH), WriteOptions.DEFAULT));
    }

    void search(int searchers, List<Text> queries) {
        AtomicInteger next = new AtomicInteger();
        repeat(searchers, () -> {
            client.search(queries.get(next.getAndIncrement() % queries.size()).title());
            served.incrementAndGet();
        });
    }

    /** Returns when each has sent all of its file but the end, or has been refused. They then drip, so as not to be cut off. */
    void stallUploads(int uploads, int bytes) {
        String key = requireNonNull(stack.api()
                .client()
                .admin()
                .createKey(KeyRequest.of(TENANT, Role.WRITE))
                .key());
        CountDownLatch stalled = new CountDownLatch(uploads);
        IntStream.range(0, uploads).forEach(upload -> threads.execute(() -> stallUpload(key, upload, bytes, stalled)));
        Waiting.until("the uploads to stall", Duration.ofMinutes(5), () -> stalled.getCount() == 0);
        if (served.get() == 0) {
            throw new IllegalStateException("Every upload was refused, so none has stalled");
        }
    }

    @Override
    public void close() {
        closed = true;
        threads.close();
        producer.close();
    }

    private void stallUpload(String key, int upload, int bytes, CountDownLatch stalled) {
        URI api = URI.create(stack.api().url());
        byte[] part = new byte[1 << 20];
        try (Socket socket = new Socket(api.getHost(), api.getPort())) {
            OutputStream out = socket.getOutputStream();
            try {
                out.write(
                        "PUT /v1/collections/%s/files/%d HTTP/1.1\r\nHost: lastro\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n"
                                .formatted(collection.collection(), upload, key, bytes)
                                .getBytes(UTF_8));
                for (int sent = part.length; sent < bytes; sent += part.length) {
                    out.write(part);
                }
                served.incrementAndGet();
            } finally {
                stalled.countDown();
            }
            while (!closed) {
                out.write(0);
                Waiting.pause(AFTER_REFUSAL);
            }
        } catch (IOException refused) {
            // The API has closed the connection of an upload that found no room.
        }
    }

    private void send(List<Text> texts, WriteOptions options) {
        List<WriteRequest> left = texts.stream().map(LastroCollection::upsert).toList();
        while (!left.isEmpty() && !closed) {
            List<WriteRequest> sent = left;
            try {
                List<Receipt> receipts = client.writeAll(sent, options);
                left = IntStream.range(0, sent.size())
                        .filter(line -> receipts.get(line).outcome() == Receipt.WriteStatus.REFUSED)
                        .mapToObj(sent::get)
                        .toList();
            } catch (RequestRefusedException e) {
                left = sent;
            }
            Waiting.pause(left.isEmpty() ? Duration.ZERO : AFTER_REFUSAL);
        }
    }

    private void repeat(int clients, Runnable request) {
        IntStream.range(0, clients)
                .forEach(any -> threads.execute(() -> {
                    while (!closed) {
                        try {
                            request.run();
                        } catch (RequestRefusedException e) {
                            Waiting.pause(AFTER_REFUSAL);
                        }
                    }
                }));
    }

    static int zipfRank(int tenants, Random random) {
        int rank = 1 + random.nextInt(tenants);
        return random.nextInt(rank) == 0 ? rank : zipfRank(tenants, random);
    }
}
