package dev.lastro.runtime.broker;

import dev.lastro.index.receipt.OutcomeEvents;
import dev.lastro.runtime.job.PeriodicJob;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Bounds the events that wait for the broker. It is a job of its own, since an alarm can hold the publisher for ever. */
@Component
class OutcomeTrimmer implements PeriodicJob {

    private static final Logger log = LoggerFactory.getLogger(OutcomeTrimmer.class);

    private static final Duration INTERVAL = Duration.ofSeconds(10);
    private static final int MAX_EVENTS = 1_000_000;

    private final OutcomeEvents events;

    OutcomeTrimmer(OutcomeEvents events) {
        this.events = events;
    }

    @Override
    public Duration run() {
        int dropped = events.trimTo(MAX_EVENTS);
        if (dropped > 0) {
            log.warn("Dropped the {} oldest outcome events, since over {} wait for RabbitMQ", dropped, MAX_EVENTS);
        }
        return INTERVAL;
    }
}
