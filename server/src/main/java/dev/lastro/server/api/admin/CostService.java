package dev.lastro.server.api.admin;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.client.model.Amount;
import dev.lastro.client.model.CostFilter;
import dev.lastro.client.model.CostReport;
import dev.lastro.client.model.CostReport.Totals;
import dev.lastro.index.cost.Account;
import dev.lastro.index.cost.Costs;
import dev.lastro.runtime.cost.CostRecorder;
import dev.lastro.server.api.error.ApiException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.stereotype.Service;

/** Reports the tokens and money that were spent and saved. */
@Service
public class CostService {
    private static final int DEFAULT_DAYS = 30;
    private static final int MAX_LINES = 10_000;

    private final Costs costs;
    private final CostRecorder costRecorder;

    CostService(Costs costs, CostRecorder costRecorder) {
        this.costs = costs;
        this.costRecorder = costRecorder;
    }

    public CostReport report(CostFilter filters) {
        LocalDate today = costRecorder.today();
        LocalDate until = requireNonNullElse(filters.until(), today);
        LocalDate since = requireNonNullElse(filters.since(), until.minusDays(DEFAULT_DAYS - 1));
        if (since.isAfter(until)) {
            throw ApiException.invalid("\"since\" must not be after \"until\"");
        }
        List<String> by = requireNonNullElse(filters.by(), Costs.DIMENSIONS);
        if (!Costs.DIMENSIONS.containsAll(by)) {
            throw ApiException.invalid("\"by\" takes " + String.join(", ", Costs.DIMENSIONS));
        }
        costRecorder.write();
        Costs.Selection period = selection(filters, since, until);
        List<CostReport.CostLine> lines = costs.report(period, by, MAX_LINES + 1);
        return new CostReport(
                since,
                until,
                lines.stream().limit(MAX_LINES).toList(),
                lines.size() > MAX_LINES,
                totals(period),
                totals(selection(filters, today, today)));
    }

    private Totals totals(Costs.Selection selection) {
        Map<String, Amount> byKind = costs.report(selection, List.of(), MAX_LINES).stream()
                .collect(Collectors.toMap(CostReport.CostLine::kind, CostReport.CostLine::amount));
        Amount query = byKind.getOrDefault(Account.Kind.QUERY.label(), Amount.ZERO);
        Amount indexing = byKind.getOrDefault(Account.Kind.INDEXING.label(), Amount.ZERO);
        return new Totals(query, indexing, query.plus(indexing));
    }

    private static Costs.Selection selection(CostFilter filters, LocalDate since, LocalDate until) {
        return new Costs.Selection(since, until, filters.tenant(), filters.collection(), filters.model());
    }
}
