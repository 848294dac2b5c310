package dev.lastro.bench;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.Delivery;
import dev.lastro.bench.measure.Goal;
import dev.lastro.bench.measure.Report;
import dev.lastro.bench.measure.Sample;
import dev.lastro.bench.rig.BrokerLogin;
import dev.lastro.bench.rig.Installation;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeoutException;

/**
 * The other way to fair shares, at its best: tenants hashed over several queues, on the real broker, with workers that only wait
 * for the provider. One quiet tenant is timed in each queue.
 */
final class HashedQueues {

    private static final int QUEUES = 16;
    private static final int TENANTS = 200;
    private static final int THREADS = 12;
    private static final int BATCH = 24;
    private static final byte NOISE = -1;

    private final Channel channel;
    private final int quietDocuments;
    private final BlockingQueue<Delivery> delivered = new LinkedBlockingQueue<>();
    private final BlockingQueue<Byte> finishedQuiet = new LinkedBlockingQueue<>();

    private HashedQueues(Channel channel, int quietDocuments) {
        this.channel = channel;
        this.quietDocuments = quietDocuments;
    }

    static void measure(Installation installation, int backfill, int quietDocuments, Duration provider) {
        Report.heading("In place of the table, %d tenants of Zipf sizes hashed over %d queues", TENANTS, QUEUES);
        BrokerLogin broker = BrokerLogin.of(installation);
        ExecutorService workers = Executors.newVirtualThreadPerTaskExecutor();
        try (Connection connection = broker.factory().newConnection(broker.addresses())) {
            HashedQueues queues = new HashedQueues(connection.createChannel(), quietDocuments);
            queues.consume();
            for (int thread = 0; thread < THREADS; thread++) {
                var unused = workers.submit(() -> queues.work(provider));
            }
            Sample idle = queues.timeQuietTenants();
            Random random = new Random(1);
            for (int i = 0; i < backfill; i++) {
                queues.publish(Flood.zipfRank(TENANTS, random) % QUEUES, NOISE);
            }
            Sample busy = queues.timeQuietTenants();
            Report.figure("Beside over idle, p50", busy.median() / idle.median(), "times");
            Report.figure("Beside over idle, p95", busy.quantile(0.95) / idle.quantile(0.95), Goal.atMost(3));
        } catch (IOException | TimeoutException | InterruptedException e) {
            throw new IllegalStateException("The hashed queues could not be measured", e);
        } finally {
            workers.shutdownNow();
        }
    }

    private void consume() throws IOException {
        channel.basicQos(2 * THREADS * BATCH / QUEUES);
        for (int queue = 0; queue < QUEUES; queue++) {
            channel.queueDeclare("hashed." + queue, false, true, true, Map.of());
            channel.basicConsume("hashed." + queue, false, (tag, delivery) -> delivered.add(delivery), tag -> {});
        }
    }

    private Void work(Duration provider) throws IOException, InterruptedException {
        while (true) {
            List<Delivery> batch = new ArrayList<>(List.of(delivered.take()));
            delivered.drainTo(batch, BATCH - 1);
            Thread.sleep(provider);
            for (Delivery delivery : batch) {
                channel.basicAck(delivery.getEnvelope().getDeliveryTag(), false);
                if (delivery.getBody()[0] != NOISE) {
                    finishedQuiet.add(delivery.getBody()[0]);
                }
            }
        }
    }

    private Sample timeQuietTenants() throws IOException, InterruptedException {
        long began = System.nanoTime();
        for (int i = 0; i < QUEUES * quietDocuments; i++) {
            publish(i / quietDocuments, (byte) (i / quietDocuments));
        }
        Sample millis = new Sample();
        int[] finished = new int[QUEUES];
        while (millis.size() < QUEUES) {
            if (++finished[finishedQuiet.take()] == quietDocuments) {
                millis.add((System.nanoTime() - began) / 1e6);
            }
        }
        return millis;
    }

    private void publish(int queue, byte sender) throws IOException {
        channel.basicPublish("", "hashed." + queue, null, new byte[] {sender});
    }
}
