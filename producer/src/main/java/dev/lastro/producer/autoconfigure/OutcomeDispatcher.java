package dev.lastro.producer.autoconfigure;

import static java.util.Objects.requireNonNull;

import com.rabbitmq.client.Channel;
import dev.lastro.producer.OutcomeEvent;
import dev.lastro.producer.OutcomeListener;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.amqp.core.Message;
import org.springframework.amqp.rabbit.listener.api.ChannelAwareMessageListener;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.json.JsonMapper;

/** Hands each event to the application's listeners. */
record OutcomeDispatcher(List<OutcomeListener> listeners) implements ChannelAwareMessageListener {

    private static final Logger log = LoggerFactory.getLogger(OutcomeDispatcher.class);

    /** Keeps a listener whose database is down from spinning, and is short because every later event waits too. */
    private static final Duration AFTER_FAILURE = Duration.ofMillis(100);

    private static final JsonMapper JSON = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            .enable(EnumFeature.READ_UNKNOWN_ENUM_VALUES_USING_DEFAULT_VALUE)
            .build();

    @Override
    public void onMessage(Message message, @Nullable Channel channel) throws IOException {
        long tag = message.getMessageProperties().getDeliveryTag();
        if (dispatch(message)) {
            requireNonNull(channel).basicAck(tag, /* multiple= */ false);
        } else {
            LockSupport.parkNanos(AFTER_FAILURE.toNanos());
            requireNonNull(channel).basicReject(tag, /* requeue= */ true);
        }
    }

    /** Returns whether the message is done with. */
    private boolean dispatch(Message message) {
        OutcomeEvent event;
        try {
            event = JSON.readValue(message.getBody(), OutcomeEvent.class);
        } catch (JacksonException e) {
            log.warn("Dropped a message that is no outcome event");
            return true;
        }
        try {
            listeners.forEach(listener -> listener.onOutcome(event));
            return true;
        } catch (RuntimeException e) {
            if (!Objects.equals(message.getMessageProperties().isRedelivered(), true)) {
                log.warn(
                        "A listener failed on the outcome of write {}, and will get it until it succeeds",
                        event.writeId(),
                        e);
            }
            return false;
        }
    }
}
