package dev.lastro.server.api.status;

import dev.lastro.index.fleet.LaneStates;
import dev.lastro.protocol.Lane;
import dev.lastro.runtime.job.PeriodicJob;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.springframework.stereotype.Component;

/** The lag of the few tenants that are furthest behind in each lane, so that the labels stay bounded. */
@Component
class TenantGauges implements PeriodicJob {

    private static final Duration INTERVAL = Duration.ofSeconds(1);
    private static final int LABELLED_TENANTS = 10;

    private final FleetMonitor monitor;
    private final MultiGauge lag;
    private final Clock clock;

    TenantGauges(FleetMonitor monitor, MeterRegistry meters, Clock clock) {
        this.monitor = monitor;
        this.lag = MultiGauge.builder("lastro.tenant.lag.seconds").register(meters);
        this.clock = clock;
    }

    @Override
    public Duration run() {
        List<MultiGauge.Row<?>> rows = new ArrayList<>();
        for (Lane lane : Lane.values()) {
            // The series of no tenant keeps the metric there while none is behind.
            rows.add(row(lane, "", Duration.ZERO));
            monitor.stateOf(lane).stream()
                    .flatMap(state -> state.tenants().stream())
                    .filter(waiting -> !waiting.tenant().isEmpty())
                    .sorted(Comparator.comparing(LaneStates.Waiting::oldest))
                    .limit(LABELLED_TENANTS)
                    .forEach(waiting ->
                            rows.add(row(lane, waiting.tenant(), Duration.between(waiting.oldest(), clock.instant()))));
        }
        lag.register(rows, /* overwrite= */ true);
        return INTERVAL;
    }

    private static MultiGauge.Row<?> row(Lane lane, String tenant, Duration lag) {
        return MultiGauge.Row.of(Tags.of("lane", lane.routingKey(), "tenant", tenant), Math.max(0, lag.toSeconds()));
    }
}
