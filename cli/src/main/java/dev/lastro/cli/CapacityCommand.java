package dev.lastro.cli;

import dev.lastro.cli.client.JsonTrees;
import dev.lastro.cli.client.Request;
import dev.lastro.cli.terminal.Table;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "capacity", description = "Size the running fleet, or, given rates and times, an imagined one.")
final class CapacityCommand implements Runnable {

    private static final MathContext SHOWN_DIGITS = new MathContext(3);

    @Option(
            names = "--tolerated-wait",
            paramLabel = "TIME",
            converter = WhatIf.Span.class,
            description = "The wait to fit the queue bound to. For the fleet, each lane's TTL by default.")
    @Nullable
    Duration toleratedWait;

    @Mixin
    WhatIf whatIf = new WhatIf();

    private final Session session;

    CapacityCommand(Session session) {
        this.session = session;
    }

    @Override
    public void run() {
        if (whatIf.isAsked()) {
            JsonNode forecast = JsonMapper.builder()
                    .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
                    .build()
                    .valueToTree(whatIf.answer(toleratedWait));
            session.show(forecast, () -> print(JsonTrees.object(), forecast));
        } else {
            String wait = toleratedWait == null ? null : inSeconds(toleratedWait);
            JsonNode fleet = session.admin().call(Request.get("/v1/capacity").with("tolerated_wait", wait));
            session.show(fleet, () -> fleet.path("lanes").forEachEntry(this::printLane));
        }
    }

    private void printLane(String name, JsonNode lane) {
        ObjectNode rows = JsonTrees.object()
                .put("lane", name)
                .put("workers", number(lane, "workers") + ", recommended " + number(lane, "workers_recommended"))
                .put("backlog", number(lane, "backlog"));
        if (lane.hasNonNull("forecast")) {
            print(rows.put("limited by", lane.path("limited_by").asString("")), lane.path("forecast"));
        } else {
            rows.put("arrivals", number(lane, "arrival_rate") + " a second");
            Table.printFields(
                    session.terminal(), rows.put("service time", "unknown: nothing was finished in the last minute"));
        }
        session.terminal().print("");
    }

    private void print(ObjectNode rows, JsonNode forecast) {
        rows.put(
                "arrivals",
                number(forecast, "arrival_rate") + " a second, variation " + number(forecast, "arrival_variation"));
        rows.put(
                "service time",
                number(forecast, "service_seconds") + " s, variation " + number(forecast, "service_variation"));
        rows.put("capacity", number(forecast, "capacity") + " a second at concurrency " + number(forecast, "servers"));
        rows.put("utilisation", Math.round(100 * forecast.path("utilisation").asDouble(0)) + "%");
        rows.put(
                "concurrency",
                number(forecast, "busy") + " busy, " + number(forecast, "concurrency_min") + " to "
                        + number(forecast, "concurrency_max") + " wanted");
        if (forecast.hasNonNull("wait_seconds")) {
            rows.put("wait", number(forecast, "wait_seconds") + " s, wait factor " + number(forecast, "wait_factor"));
            rows.put("time to drain", number(forecast, "drain_seconds") + " s");
        }
        if (forecast.hasNonNull("queue_bound")) {
            rows.put("queue bound", number(forecast, "queue_bound"));
        }
        Table.printFields(session.terminal(), rows);
        if (forecast.hasNonNull("warning")) {
            session.terminal().print("Warning: " + forecast.path("warning").asString());
        }
    }

    private static String number(JsonNode parent, String field) {
        JsonNode value = parent.path(field);
        return value.isFloatingPointNumber() && Double.isFinite(value.doubleValue())
                ? value.decimalValue().round(SHOWN_DIGITS).stripTrailingZeros().toPlainString()
                : value.asString("");
    }

    private static String inSeconds(Duration span) {
        return BigDecimal.valueOf(span.toMillis(), 3).toPlainString() + "s";
    }
}
