package dev.lastro.producer.autoconfigure;

import dev.lastro.producer.OutcomeListener;
import dev.lastro.protocol.Topology;
import java.time.Duration;
import java.util.List;
import org.springframework.amqp.core.AcknowledgeMode;
import org.springframework.amqp.core.BindingBuilder;
import org.springframework.amqp.core.Declarables;
import org.springframework.amqp.core.Queue;
import org.springframework.amqp.core.QueueBuilder;
import org.springframework.amqp.core.TopicExchange;
import org.springframework.amqp.rabbit.connection.ConnectionFactory;
import org.springframework.amqp.rabbit.listener.SimpleMessageListenerContainer;
import org.springframework.boot.amqp.autoconfigure.RabbitAutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;

/** Gives an application that has an {@link OutcomeListener} a bounded queue of its own, which its instances share. */
@AutoConfiguration(after = RabbitAutoConfiguration.class)
@ConditionalOnBean({OutcomeListener.class, ConnectionFactory.class})
public final class OutcomesAutoConfiguration {

    private static final int MAX_EVENTS = 100_000;
    private static final Duration KEPT = Duration.ofDays(7);
    private static final int PREFETCH = 20;

    /** With no limit, an event that a listener failed on goes to the queue's tail, and is not dropped. */
    private static final int NO_DELIVERY_LIMIT = -1;

    @Bean
    Declarables lastroOutcomesQueue(Environment settings) {
        TopicExchange exchange = new TopicExchange(Topology.OUTCOMES);
        Queue queue = QueueBuilder.durable(queueName(settings))
                .quorum()
                .maxLength(MAX_EVENTS)
                .overflow(QueueBuilder.Overflow.dropHead)
                .ttl((int) KEPT.toMillis())
                .deliveryLimit(NO_DELIVERY_LIMIT)
                .build();
        String collection = settings.getProperty("lastro.outcomes.collection", "#");
        return new Declarables(
                exchange, queue, BindingBuilder.bind(queue).to(exchange).with(collection + ".*"));
    }

    @Bean
    SimpleMessageListenerContainer lastroOutcomesContainer(
            ConnectionFactory broker, List<OutcomeListener> listeners, Environment settings) {
        SimpleMessageListenerContainer container = new SimpleMessageListenerContainer(broker);
        container.setQueueNames(queueName(settings));
        container.setPrefetchCount(PREFETCH);
        container.setMissingQueuesFatal(false);
        container.setMessageListener(new OutcomeDispatcher(listeners));
        // Left to itself, the container drops an event after some of the exceptions that a listener may throw.
        container.setAcknowledgeMode(AcknowledgeMode.MANUAL);
        return container;
    }

    private static String queueName(Environment settings) {
        String name = settings.getProperty("lastro.outcomes.name", settings.getProperty("spring.application.name", ""));
        if (name.isEmpty()) {
            throw new IllegalStateException(
                    "An OutcomeListener needs a name for its queue: set spring.application.name or lastro.outcomes.name");
        }
        return Topology.OUTCOMES + "." + name;
    }
}
