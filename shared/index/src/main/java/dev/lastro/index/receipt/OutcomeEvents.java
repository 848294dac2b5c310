package dev.lastro.index.receipt;

import dev.lastro.index.database.Database;
import dev.lastro.index.database.Rows;
import dev.lastro.index.database.Values;
import java.time.Duration;
import java.util.List;
import org.springframework.stereotype.Component;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The events that await publishing. Each is stored in the transaction that concludes its write. */
@Component
public class OutcomeEvents {

    private static final JsonMapper JSON = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .build();

    public record Pending(long id, String routingKey, String json) {}

    private final Database database;

    OutcomeEvents(Database database) {
        this.database = database;
    }

    void add(List<StoredReceipt> receipts) {
        if (receipts.isEmpty()) {
            return;
        }
        database.sql("""
                        insert into outcome_events (tenant, routing_key, event)
                        select fields ->> 'tenant', concat_ws('.', fields ->> 'collection', fields ->> 'outcome'), event
                        from unnest(:events::text[]) as event, cast(event as jsonb) as fields
                        """)
                .paramSource(Values.of(
                        "events", receipts.stream().map(OutcomeEvents::eventOf).toList()))
                .update();
    }

    /** The oldest, which nobody takes again until the lease has passed. */
    public List<Pending> lease(int count, Duration lease) {
        return database.sql("""
      with leased as (
          update outcome_events set leased_until = now() + :lease::interval
          where id = any(array(select id from outcome_events where leased_until < now() and not is_erasing(tenant)
                               order by id limit :count for update skip locked))
          returning id, routing_key, event as json)
      select * from leased order by id
      """)
                .paramSource(Values.of("count", count).and("lease", lease))
                .query(Rows.as(Pending.class))
                .list();
    }

    public void remove(List<Pending> events) {
        database.sql("delete from outcome_events where id = any(:ids::bigint[])")
                .paramSource(Values.of("ids", events.stream().map(Pending::id).toList()))
                .update();
    }

    /** Counts a queue's refusal against each, and drops those that have now been refused so often. */
    public void refused(List<Pending> events, int maxRefusals) {
        database.sql("""
                        merge into outcome_events using unnest(:ids::bigint[]) as refused on id = refused
                        when matched and attempts + 1 >= :most then delete
                        when matched then update set attempts = attempts + 1
                        """)
                .paramSource(Values.of("ids", events.stream().map(Pending::id).toList())
                        .and("most", maxRefusals))
                .update();
    }

    /** Drops the oldest of those beyond the bound, and returns how many that was. */
    public int trimTo(int bound) {
        return database.sql("delete from outcome_events where id <= (select max(id) from outcome_events) - ?")
                .param(bound)
                .update();
    }

    private static String eventOf(StoredReceipt receipt) {
        return JSON.<ObjectNode>valueToTree(receipt.replyOn(null))
                .put("collection", receipt.key().collection())
                .put("tenant", receipt.key().tenant())
                .toString();
    }
}
