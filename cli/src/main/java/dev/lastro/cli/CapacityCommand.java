package dev.lastro.cli;

import dev.lastro.cli.ingest.JsonTrees;
import dev.lastro.cli.terminal.Table;
import dev.lastro.client.model.CapacityReply;
import dev.lastro.client.model.Forecast;
import dev.lastro.client.model.LaneCapacity;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "capacity", description = "Size the running fleet, or, given rates and times, an imagined one.")
final class CapacityCommand implements Runnable {

    private static final MathContext SHOWN_DIGITS = new MathContext(3);

    @Option(
            names = "--tolerated-wait",
            paramLabel = "TIME",
            converter = WhatIfOptions.Span.class,
            description = "The wait to fit the queue bound to. For the fleet, each lane's TTL by default.")
    @Nullable
    Duration toleratedWait;

    @Mixin
    WhatIfOptions whatIf = new WhatIfOptions();

    private final Session session;

    CapacityCommand(Session session) {
        this.session = session;
    }

    @Override
    public void run() {
        if (whatIf.isAsked()) {
            Forecast forecast = whatIf.answer(toleratedWait);
            session.show(JsonTrees.of(forecast), () -> print(new LinkedHashMap<>(), forecast));
        } else {
            CapacityReply fleet = toleratedWait == null
                    ? session.admin().capacity()
                    : session.admin().capacity(toleratedWait);
            session.show(() -> fleet.lanes().forEach(this::printLane));
        }
    }

    private void printLane(String name, LaneCapacity lane) {
        Map<String, Object> rows = new LinkedHashMap<>();
        rows.put("lane", name);
        rows.put("workers", lane.workers() + ", recommended " + lane.workersRecommended());
        rows.put("backlog", lane.backlog());
        if (lane.forecast() != null) {
            rows.put("limited by", String.valueOf(lane.limitedBy()));
            print(rows, lane.forecast());
        } else {
            rows.put("arrivals", rounded(lane.arrivalRate()) + " a second");
            rows.put("service time", "unknown: nothing was finished in the last minute");
            Table.printFields(session.terminal(), rows.entrySet());
        }
        session.terminal().print("");
    }

    private void print(Map<String, Object> rows, Forecast forecast) {
        rows.put(
                "arrivals",
                rounded(forecast.arrivalRate()) + " a second, variation " + rounded(forecast.arrivalVariation()));
        rows.put(
                "service time",
                rounded(forecast.serviceSeconds()) + " s, variation " + rounded(forecast.serviceVariation()));
        rows.put("capacity", rounded(forecast.capacity()) + " a second at concurrency " + forecast.servers());
        rows.put("utilisation", Math.round(100 * forecast.utilisation()) + "%");
        rows.put(
                "concurrency",
                rounded(forecast.busy()) + " busy, " + forecast.concurrencyMin() + " to " + forecast.concurrencyMax()
                        + " wanted");
        if (forecast.waitSeconds() != null) {
            rows.put("wait", rounded(forecast.waitSeconds()) + " s, wait factor " + rounded(forecast.waitFactor()));
            rows.put("time to drain", rounded(forecast.drainSeconds()) + " s");
        }
        if (forecast.queueBound() != null) {
            rows.put("queue bound", forecast.queueBound());
        }
        Table.printFields(session.terminal(), rows.entrySet());
        if (forecast.warning() != null) {
            session.terminal().print("Warning: " + forecast.warning());
        }
    }

    private static String rounded(@Nullable Double value) {
        return value != null && Double.isFinite(value)
                ? BigDecimal.valueOf(value)
                        .round(SHOWN_DIGITS)
                        .stripTrailingZeros()
                        .toPlainString()
                : String.valueOf(value);
    }
}
