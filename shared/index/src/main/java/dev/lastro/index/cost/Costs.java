package dev.lastro.index.cost;

import dev.lastro.client.model.Amount;
import dev.lastro.client.model.CostReport;
import dev.lastro.index.database.Database;
import dev.lastro.index.database.Values;
import java.time.LocalDate;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The daily sums. */
@Component
public class Costs {
    /** What a report can be broken down by. Query and indexing costs are always kept apart. */
    public static final List<String> DIMENSIONS = List.of("day", "tenant", "collection", "model");

    /** Stands for every erased tenant. */
    public static final String ERASED = "(erased)";

    /** Ends an insert into {@code costs as c}. */
    public static final String ADD_ON_CONFLICT = """
            on conflict (day, kind, tenant, collection, model) do update
            set input_tokens = c.input_tokens + excluded.input_tokens, output_tokens = c.output_tokens + excluded.output_tokens,
                cost = c.cost + excluded.cost, saved_tokens = c.saved_tokens + excluded.saved_tokens,
                saved_cost = c.saved_cost + excluded.saved_cost
            """;

    public record Key(LocalDate day, Account account) {}

    /** Both days are included, and a null matches everything. */
    public record Selection(
            LocalDate since,
            LocalDate until,
            @Nullable String tenant,
            @Nullable String collection,
            @Nullable String model) {}

    private final Database database;

    Costs(Database database) {
        this.database = database;
    }

    /** Adds all or none. Every process takes the rows in one order, so that two cannot deadlock. */
    public void add(Map<Key, Amount> amounts) {
        List<Values> rows = amounts.entrySet().stream()
                .sorted(Comparator.comparing(entry -> entry.getKey().toString()))
                .map(entry -> values(entry.getKey(), entry.getValue()))
                .toList();
        database.inTransaction(() -> database.batch("""
                insert into costs as c
                values (:day, :kind, case when is_forgotten(:tenant) then :erased else :tenant end, :collection, :model,
                        :input, :output, :cost, :saved, :saved_cost)
                """ + ADD_ON_CONFLICT, rows));
    }

    /** The newest day first, and within a day the dearest line. */
    public List<CostReport.CostLine> report(Selection selection, Collection<String> dimensions, int limit) {
        return database.sql("""
                select case when 'day' = any(:by::text[]) then day end as day, kind,
                       case when 'tenant' = any(:by::text[]) then tenant end as tenant,
                       case when 'collection' = any(:by::text[]) then collection end as collection,
                       case when 'model' = any(:by::text[]) then model end as model,
                       sum(input_tokens) as input_tokens, sum(output_tokens) as output_tokens, sum(cost) as cost,
                       sum(saved_tokens) as saved_tokens, sum(saved_cost) as saved_cost
                from costs
                where day between :since and :until and tenant = coalesce(:tenant, tenant)
                  and collection = coalesce(:collection, collection) and model = coalesce(:model, model)
                group by 1, 2, 3, 4, 5
                order by 1 desc, sum(cost) desc, 2, 3, 4, 5
                limit :limit
                """)
                .paramSource(Values.of("by", dimensions)
                        .and("since", selection.since())
                        .and("until", selection.until())
                        .and("tenant", selection.tenant())
                        .and("collection", selection.collection())
                        .and("model", selection.model())
                        .and("limit", limit))
                .query((row, number) -> new CostReport.CostLine(
                        row.getString("day"),
                        row.getString("kind"),
                        row.getString("tenant"),
                        row.getString("collection"),
                        row.getString("model"),
                        new Amount(
                                row.getLong("input_tokens"),
                                row.getLong("output_tokens"),
                                row.getBigDecimal("cost"),
                                row.getLong("saved_tokens"),
                                row.getBigDecimal("saved_cost"))))
                .list();
    }

    private static Values values(Key key, Amount amount) {
        return Values.of("day", key.day())
                .and("erased", ERASED)
                .and("kind", key.account().kind().label())
                .and("tenant", key.account().tenant())
                .and("collection", key.account().collection())
                .and("model", key.account().model())
                .and("input", amount.inputTokens())
                .and("output", amount.outputTokens())
                .and("cost", amount.cost())
                .and("saved", amount.savedTokens())
                .and("saved_cost", amount.savedCost());
    }
}
