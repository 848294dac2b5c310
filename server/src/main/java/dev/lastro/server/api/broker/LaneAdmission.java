package dev.lastro.server.api.broker;

import dev.lastro.producer.BrokerUnavailableException;
import dev.lastro.producer.QueueFullException;
import dev.lastro.protocol.Lane;
import dev.lastro.protocol.Topology;
import dev.lastro.runtime.broker.Queues;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/**
 * Tells whether each lane takes writes. AMQP shows a queue's length and no more, so this adds what the management API
 * shows, if there is one, and what became of this process's own last write.
 */
@Component
public class LaneAdmission {

    /** A full quorum queue takes messages again once it has drained to this share. */
    private static final double REOPENS_AT = 0.8;

    private static final Duration INTERVAL = Duration.ofSeconds(3);
    private static final Duration TRUSTED_FOR = Duration.ofSeconds(15);

    /** Why a lane refuses writes. */
    public enum Refusal {
        FULL("is full"),
        UNBOUND("is not bound to " + Topology.EXCHANGE),
        ALARM("is blocked by a memory or disk alarm on RabbitMQ");

        private final String predicate;

        Refusal(String predicate) {
            this.predicate = predicate;
        }

        public String describe(Lane lane) {
            return "The " + lane.routingKey() + " lane " + predicate + ", and its writes are refused.";
        }
    }

    private record Survey(
            Instant at, long maxLength, @Nullable Refusal refusal) {}

    private record Refused(Instant at, long depth, Refusal refusal) {}

    private final ManagementApi management;
    private final Queues queues;
    private final Clock clock;
    private final Map<Lane, Survey> surveys = new ConcurrentHashMap<>();
    private final Map<Lane, Refused> lastWrites = new ConcurrentHashMap<>();

    LaneAdmission(ManagementApi management, Queues queues, Clock clock) {
        this.management = management;
        this.queues = queues;
        this.clock = clock;
    }

    /** The queue's own bound, or a policy's if that is lower. */
    public long maxLength(Lane lane, Queues.Reading queue) {
        return Math.min(queue.maxLength(), survey(lane).map(Survey::maxLength).orElse(Long.MAX_VALUE));
    }

    public Optional<Refusal> refusal(Lane lane, Queues.Reading queue) {
        return survey(lane)
                .map(Survey::refusal)
                .or(() -> Optional.ofNullable(lastWrites.get(lane))
                        .filter(last -> stillHolds(lane, last, queue))
                        .map(Refused::refusal))
                .or(() -> queue.depth() >= maxLength(lane, queue) ? Optional.of(Refusal.FULL) : Optional.empty());
    }

    /** Takes the broker's answer to a write: null for a confirm. */
    public void note(Lane lane, @Nullable Throwable failure) {
        if (failure == null) {
            lastWrites.remove(lane);
        } else {
            long depth = queues.reading(lane).map(Queues.Reading::depth).orElse(0L);
            refusalOf(failure).ifPresent(refusal -> lastWrites.put(lane, new Refused(clock.instant(), depth, refusal)));
        }
    }

    /** The pass that reads the management API. */
    public Duration survey() {
        try {
            Instant began = clock.instant();
            boolean alarm = management.hasAlarm();
            JsonNode bindings = management.bindingsOf(Topology.EXCHANGE);
            for (Lane lane : Lane.values()) {
                boolean bound = bindings.valueStream()
                        .anyMatch(binding -> binding.path("destination")
                                        .asString("")
                                        .equals(lane.queue())
                                && binding.path("routing_key").asString("").equals(lane.routingKey()));
                long maxLength = management
                        .queue(lane.queue())
                        .at("/effective_policy_definition/max-length")
                        .asLong(Long.MAX_VALUE);
                surveys.put(lane, new Survey(began, maxLength, alarm ? Refusal.ALARM : bound ? null : Refusal.UNBOUND));
            }
        } catch (ManagementApi.UnreadableException e) {
            // The doctor says why. Until it can be read, this process's own writes are the evidence.
        }
        return INTERVAL;
    }

    private boolean stillHolds(Lane lane, Refused last, Queues.Reading queue) {
        if (last.refusal() == Refusal.FULL) {
            return !queue.at().isAfter(last.at()) || queue.depth() > REOPENS_AT * last.depth();
        }
        return survey(lane).filter(survey -> survey.at().isAfter(last.at())).isEmpty();
    }

    private Optional<Survey> survey(Lane lane) {
        return Optional.ofNullable(surveys.get(lane))
                .filter(survey -> clock.instant().isBefore(survey.at().plus(TRUSTED_FOR)));
    }

    private static Optional<Refusal> refusalOf(Throwable failure) {
        return switch (failure) {
            case QueueFullException full -> Optional.of(Refusal.FULL);
            case BrokerUnavailableException down
            when down.reason() == BrokerUnavailableException.Reason.UNROUTABLE -> Optional.of(Refusal.UNBOUND);
            case BrokerUnavailableException down
            when down.reason() == BrokerUnavailableException.Reason.BLOCKED -> Optional.of(Refusal.ALARM);
            default -> Optional.empty();
        };
    }
}
