package dev.lastro.runtime.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ShutdownSignalException;
import dev.lastro.index.receipt.OutcomeEvents;
import dev.lastro.protocol.Topology;
import dev.lastro.runtime.job.PeriodicJob;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.amqp.AmqpException;
import org.springframework.amqp.rabbit.connection.ConnectionFactory;
import org.springframework.stereotype.Component;

/** Publishes the stored outcome events, apart from the indexing that made them. Any number of processes may. */
@Component
class OutcomePublisher implements PeriodicJob {

    private static final Logger log = LoggerFactory.getLogger(OutcomePublisher.class);

    private static final Duration INTERVAL = Duration.ofMillis(200);
    private static final Duration CONFIRM_TIMEOUT = Duration.ofSeconds(5);
    private static final int BATCH = 500;

    /** A queue that has failed may be back for another try. One that stays full must not keep events repeating to the others. */
    private static final int MAX_REFUSALS = 3;

    private static final AMQP.BasicProperties PERSISTENT_JSON = new AMQP.BasicProperties.Builder()
            .contentType("application/json")
            .deliveryMode(2)
            .build();

    private final OutcomeEvents events;
    private final Queues queues;

    /** The publishers' connection, since an alarm blocks it, and the consumers must go on. */
    private final ConnectionFactory broker;

    private boolean troubled;

    OutcomePublisher(OutcomeEvents events, Queues queues, ConnectionFactory broker) {
        this.events = events;
        this.queues = queues;
        this.broker = requireNonNullElse(broker.getPublisherConnectionFactory(), broker);
    }

    @Override
    public Duration run() {
        List<OutcomeEvents.Pending> batch =
                queues.isUp() ? events.lease(BATCH, CONFIRM_TIMEOUT.multipliedBy(2)) : List.of();
        if (batch.isEmpty()) {
            return INTERVAL;
        }
        boolean taken;
        try {
            taken = publish(batch);
        } catch (IOException | TimeoutException | AmqpException | ShutdownSignalException e) {
            report("Outcome events wait for RabbitMQ: " + e);
            return CONFIRM_TIMEOUT;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return INTERVAL;
        }
        if (taken) {
            troubled = false;
            events.remove(batch);
        } else {
            report("A listener's queue has refused outcome events; it may be full");
            events.refused(batch, MAX_REFUSALS);
        }
        return batch.size() == BATCH ? Duration.ZERO : INTERVAL;
    }

    /** Returns whether every queue that is bound took them. */
    private boolean publish(List<OutcomeEvents.Pending> batch)
            throws IOException, TimeoutException, InterruptedException {
        try (Channel channel =
                requireNonNull(broker.createConnection().getDelegate()).createChannel()) {
            channel.confirmSelect();
            for (OutcomeEvents.Pending event : batch) {
                channel.basicPublish(
                        Topology.OUTCOMES,
                        event.routingKey(),
                        PERSISTENT_JSON,
                        event.json().getBytes(UTF_8));
            }
            return channel.waitForConfirms(CONFIRM_TIMEOUT.toMillis());
        }
    }

    private void report(String trouble) {
        if (!troubled) {
            log.warn(trouble);
            troubled = true;
        }
    }
}
