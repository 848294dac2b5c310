package dev.lastro.server.api.status;

import dev.lastro.client.model.LaneStatus;
import dev.lastro.protocol.Lane;
import dev.lastro.runtime.broker.Queues;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The monitor's picture as metrics. What is not known is NaN. */
@Component
class FleetGauges {

    private final MeterRegistry meters;

    FleetGauges(FleetMonitor monitor, CapacityService estimator, Queues queues, MeterRegistry meters) {
        this.meters = meters;
        for (Lane lane : Lane.values()) {
            Supplier<LaneStatus> status = () -> monitor.latest().lane(lane);
            gauge("lastro.lane.depth", lane, () -> status.get().depth());
            gauge("lastro.lane.max.length", lane, () -> status.get().maxLength());
            gauge("lastro.lane.waiting", lane, () -> status.get().waiting());
            gauge("lastro.lane.lag.seconds", lane, () -> status.get().lagSeconds());
            gauge("lastro.lane.consumers", lane, () -> status.get().consumers());
            gauge("lastro.lane.paused", lane, () -> flag(status.get().paused()));
            gauge(
                    "lastro.lane.refusing",
                    lane,
                    () -> status.get().depth() == null
                            ? null
                            : flag(status.get().refusal() != null));
            gauge(
                    "lastro.lane.utilisation.ratio",
                    lane,
                    () -> ifCurrent(monitor, fleet -> estimator.utilisation(fleet, lane)));
            gauge(
                    "lastro.workers.recommended",
                    lane,
                    () -> ifCurrent(
                            monitor,
                            fleet -> estimator.assess(fleet, lane, null).workersRecommended()));
        }
        Gauge.builder(
                        "lastro.workers",
                        () -> orNaN(ifCurrent(monitor, fleet -> fleet.workers().size())))
                .register(meters);
        Gauge.builder("lastro.dead.letters", () -> orNaN(monitor.latest().deadLetters()))
                .register(meters);
        Gauge.builder("lastro.dead.queue.depth", () -> deadDepth(queues)).register(meters);
    }

    private void gauge(String name, Lane lane, Supplier<@Nullable Number> value) {
        Gauge.builder(name, () -> orNaN(value.get()))
                .tag("lane", lane.routingKey())
                .register(meters);
    }

    private static @Nullable Number ifCurrent(FleetMonitor monitor, Function<FleetStatus, Number> figure) {
        FleetStatus status = monitor.latest();
        return status.current() ? figure.apply(status) : null;
    }

    private static @Nullable Integer flag(@Nullable Boolean value) {
        return value == null ? null : value ? 1 : 0;
    }

    private static double orNaN(@Nullable Number value) {
        return value == null ? Double.NaN : value.doubleValue();
    }

    private static double deadDepth(Queues queues) {
        return queues.reading(Lane.LIVE)
                .map(reading -> (double) reading.deadDepth())
                .orElse(Double.NaN);
    }
}
