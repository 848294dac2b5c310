package dev.lastro.server.api.costs;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.index.cost.Account;
import dev.lastro.index.cost.Amount;
import dev.lastro.index.cost.Costs;
import dev.lastro.index.key.Role;
import dev.lastro.runtime.cost.CostRecorder;
import dev.lastro.server.api.access.Requires;
import dev.lastro.server.api.http.Problem;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Costs")
class CostRoutes {
    private static final int DEFAULT_DAYS = 30;
    private static final int MAX_LINES = 10_000;

    /** Days are in UTC, and both are included. */
    record Filters(
            @Schema(example = "2030-01-01") @Nullable String since,
            @Nullable String until,
            @Nullable String tenant,
            @Nullable String collection,
            @Nullable String model,

            @Schema(description = "Any of day, tenant, collection and model") @Nullable
            List<String> by) {}

    record Totals(Amount query, Amount indexing, Amount all) {}

    /** The totals are whole even where the items are cut short. */
    record Report(
            LocalDate since, LocalDate until, List<Costs.Line> items, boolean truncated, Totals total, Totals today) {}

    private final Costs costs;
    private final CostRecorder costRecorder;

    CostRoutes(Costs costs, CostRecorder costRecorder) {
        this.costs = costs;
        this.costRecorder = costRecorder;
    }

    @GetMapping("/v1/costs")
    @Requires(Role.OBSERVE)
    @Operation(summary = "Tokens and money spent and saved, for queries and for indexing; the last 30 days by default")
    Report report(@ParameterObject Filters filters) {
        LocalDate today = costRecorder.today();
        LocalDate until = day("until", filters.until(), today);
        LocalDate since = day("since", filters.since(), until.minusDays(DEFAULT_DAYS - 1));
        if (since.isAfter(until)) {
            throw Problem.invalid("\"since\" must not be after \"until\"");
        }
        List<String> by = requireNonNullElse(filters.by(), Costs.DIMENSIONS);
        if (!Costs.DIMENSIONS.containsAll(by)) {
            throw Problem.invalid("\"by\" takes " + String.join(", ", Costs.DIMENSIONS));
        }
        costRecorder.write();
        Costs.Selection period = selection(filters, since, until);
        List<Costs.Line> lines = costs.report(period, by, MAX_LINES + 1);
        return new Report(
                since,
                until,
                lines.stream().limit(MAX_LINES).toList(),
                lines.size() > MAX_LINES,
                totals(period),
                totals(selection(filters, today, today)));
    }

    private Totals totals(Costs.Selection selection) {
        Map<String, Amount> byKind = costs.report(selection, List.of(), MAX_LINES).stream()
                .collect(Collectors.toMap(Costs.Line::kind, Costs.Line::amount));
        Amount query = byKind.getOrDefault(Account.Kind.QUERY.label(), Amount.ZERO);
        Amount indexing = byKind.getOrDefault(Account.Kind.INDEXING.label(), Amount.ZERO);
        return new Totals(query, indexing, query.plus(indexing));
    }

    private static Costs.Selection selection(Filters filters, LocalDate since, LocalDate until) {
        return new Costs.Selection(since, until, filters.tenant(), filters.collection(), filters.model());
    }

    private static LocalDate day(String name, @Nullable String text, LocalDate byDefault) {
        String advice = "\"" + name + "\" must be a day such as 2030-01-31";
        try {
            LocalDate day = text == null ? byDefault : LocalDate.parse(text);
            // The parser takes years so early that no period can be counted back from them.
            if (day.getYear() < 0) {
                throw Problem.invalid(advice);
            }
            return day;
        } catch (DateTimeParseException e) {
            throw Problem.invalid(advice);
        }
    }
}
