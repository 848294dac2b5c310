package dev.lastro.cli;

import dev.lastro.cli.terminal.Table;
import dev.lastro.cli.terminal.Terminal;
import dev.lastro.client.model.CostFilter;
import dev.lastro.client.model.CostReport;
import dev.lastro.client.model.CostReport.CostLine;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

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
        CostReport report = session.admin()
                .costs(new CostFilter(day(since), day(until), session.tenant, session.collection, model, by));
        session.show(() -> print(report));
    }

    private void print(CostReport report) {
        Terminal terminal = session.terminal();
        if (!report.items().isEmpty()) {
            Table<CostLine> table = Table.of(report.items());
            by.forEach(dimension -> table.column(dimension, line -> valueOf(dimension, line)));
            table.column("kind", CostLine::kind)
                    .column("input_tokens", line -> line.amount().inputTokens())
                    .column("output_tokens", line -> line.amount().outputTokens())
                    .column("cost", line -> money(line.amount().cost()))
                    .column("saved_tokens", line -> line.amount().savedTokens())
                    .column("saved_cost", line -> money(line.amount().savedCost()))
                    .print(terminal);
            terminal.print("");
        }
        if (report.truncated()) {
            terminal.note("Some lines are left out; narrow the period or --by. The totals are whole.");
        }
        CostReport.Totals total = report.total();
        terminal.print("From %s to %s: queries %s, indexing %s, saved %s. Today: %s."
                .formatted(
                        report.since(),
                        report.until(),
                        money(total.query().cost()),
                        money(total.indexing().cost()),
                        money(total.all().savedCost()),
                        money(report.today().all().cost())));
    }

    private static @Nullable String valueOf(String dimension, CostLine line) {
        return switch (dimension) {
            case "day" -> line.day();
            case "tenant" -> line.tenant();
            case "collection" -> line.collection();
            default -> line.model();
        };
    }

    private static String money(BigDecimal amount) {
        return amount.stripTrailingZeros().toPlainString();
    }

    private static @Nullable LocalDate day(@Nullable Instant moment) {
        return moment == null ? null : LocalDate.ofInstant(moment, ZoneOffset.UTC);
    }
}
