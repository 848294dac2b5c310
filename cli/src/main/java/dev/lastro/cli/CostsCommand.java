package dev.lastro.cli;

import dev.lastro.cli.client.Request;
import dev.lastro.cli.terminal.Table;
import dev.lastro.cli.terminal.Terminal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "costs", description = "Show the tokens and money that queries and indexing have spent and saved.")
final class CostsCommand implements Runnable {
    @Option(
            names = "--since",
            paramLabel = "DAY",
            converter = Times.Moment.class,
            description = "The first day, in UTC: 2030-01-01, or 7d (ago). 30 days by default.")
    @Nullable
    Instant since;

    @Option(names = "--until", paramLabel = "DAY", converter = Times.Moment.class, description = "The last day.")
    @Nullable
    Instant until;

    @Option(names = "--model", paramLabel = "NAME", description = "Only this model.")
    @Nullable
    String model;

    @Option(
            names = "--by",
            split = ",",
            paramLabel = "FIELD",
            description = "Any of day, tenant, collection and model.")
    List<String> by = List.of("day", "tenant", "collection", "model");

    private final Session session;

    CostsCommand(Session session) {
        this.session = session;
    }

    @Override
    public void run() {
        JsonNode report = session.admin()
                .call(Request.get("/v1/costs")
                        .with("since", day(since))
                        .with("until", day(until))
                        .with("tenant", session.tenant)
                        .with("collection", session.collection)
                        .with("model", model)
                        .with("by", String.join(",", by)));
        session.show(report, () -> print(report));
    }

    private void print(JsonNode report) {
        Terminal terminal = session.terminal();
        String[] columns = Stream.concat(
                        by.stream(),
                        Stream.of("kind", "input_tokens", "output_tokens", "cost", "saved_tokens", "saved_cost"))
                .toArray(String[]::new);
        if (!report.path("items").isEmpty()) {
            Table.print(
                    terminal,
                    report.path("items")
                            .valueStream()
                            .map(CostsCommand::withMoneyInFull)
                            .toList(),
                    columns);
            terminal.print("");
        }
        if (report.path("truncated").asBoolean(false)) {
            terminal.note("Some lines are left out; narrow the period or --by. The totals are whole.");
        }
        JsonNode total = report.path("total");
        terminal.print("From %s to %s: queries %s, indexing %s, saved %s. Today: %s."
                .formatted(
                        report.path("since").asString(),
                        report.path("until").asString(),
                        money(total.at("/query/cost")),
                        money(total.at("/indexing/cost")),
                        money(total.at("/all/saved_cost")),
                        money(report.at("/today/all/cost"))));
    }

    private static ObjectNode withMoneyInFull(JsonNode line) {
        return line.deepCopy()
                .asObject()
                .put("cost", money(line.path("cost")))
                .put("saved_cost", money(line.path("saved_cost")));
    }

    private static String money(JsonNode amount) {
        return amount.decimalValue().stripTrailingZeros().toPlainString();
    }

    private static @Nullable LocalDate day(@Nullable Instant moment) {
        return moment == null ? null : LocalDate.ofInstant(moment, ZoneOffset.UTC);
    }
}
