package dev.lastro.index.tenant;

import dev.lastro.index.collection.CollectionStore;
import dev.lastro.index.collection.Generations;
import dev.lastro.index.cost.Costs;
import dev.lastro.index.database.Database;
import dev.lastro.index.database.Values;
import dev.lastro.index.erasure.ErasureGuard;
import dev.lastro.index.erasure.Sweep;
import dev.lastro.index.statistics.StatisticsCounter;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.json.JsonMapper;

/** Erases a tenant: closes it at once, removes its rows a batch at a time, and lets its name be used again. */
@Component
public class TenantEraser {

    private static final String OWN = "tenant = :tenant";
    private static final String OWN_DOCUMENTS = "collection_id in (select id from collections) and " + OWN;

    private static final Sweep SWEEP = new Sweep(List.of(
            Sweep.letters(OWN),
            Sweep.letters(
                    "tenant is null and exists (select from unnest(:mentions::text[]) as m where position(convert_to(m, 'UTF8') in body) > 0)"),
            Sweep.rows("spooled_files", "id", OWN, 2),
            Sweep.rows("passages", "tenant, id, generation_id", OWN, 500),
            Sweep.documents(OWN_DOCUMENTS),
            Sweep.rows("staged_vectors", "ctid", OWN, 5_000),
            Sweep.rows("cached_answers", "key", OWN, 5_000),
            Sweep.rows("outcome_events", "id", OWN, 5_000),
            Sweep.rows("receipts", "write_id", OWN, 5_000),
            Sweep.rows("traces", "number", OWN, 5_000)));

    /** Other processes trust a key for 2 s, and write their traces and costs a second late. */
    private static final Duration CLOSED_AT_LEAST = Duration.ofSeconds(3);

    private final Database database;
    private final ErasureGuard guard;
    private final CollectionStore collections;
    private final Generations generations;
    private final StatisticsCounter statistics;

    TenantEraser(
            Database database,
            ErasureGuard guard,
            CollectionStore collections,
            Generations generations,
            StatisticsCounter statistics) {
        this.database = database;
        this.guard = guard;
        this.collections = collections;
        this.generations = generations;
        this.statistics = statistics;
    }

    /** Nothing of the tenant is served or stored from here on. Returns the ids of the keys that it had. */
    public List<String> begin(String tenant) {
        return database.transaction(() -> {
            guard.closeTenant(tenant);
            return removeSettings(tenant);
        });
    }

    public List<String> unfinished() {
        return database.sql("select tenant from erased_tenants where tenant is not null order by begun_at")
                .query((row, number) -> row.getString(1))
                .list();
    }

    /** Takes one step, and returns whether it removed anything. {@code now} is in microseconds. */
    public boolean advance(JdbcClient session, String tenant, long now) {
        if (SWEEP.removeSome(session, Values.of("tenant", tenant).and("mentions", mentionsOf(tenant)))) {
            return true;
        }
        // A generation that is being dropped may have been detached, and so was not swept.
        generations.removeDropped();
        if (isReadyToFinish(session, tenant)) {
            removeCatalogEntries(tenant);
            statistics.forget(session, tenant);
            database.inTransaction(() -> {
                removeSettings(tenant);
                anonymiseCosts(tenant);
                guard.reopenTenant(tenant, now);
            });
        }
        return false;
    }

    /** A message that is too broken to be tied to a document may still name the tenant, in one of these ways. */
    private static List<String> mentionsOf(String tenant) {
        ObjectWriter plain = JsonMapper.shared().writer();
        ObjectWriter escaping = plain.with(JsonWriteFeature.ESCAPE_NON_ASCII);
        return Stream.of(plain, escaping, escaping.without(JsonWriteFeature.WRITE_HEX_UPPER_CASE))
                .map(writer -> writer.writeValueAsString(tenant))
                .flatMap(name -> Stream.of("\"tenant\":" + name, "\"tenant\": " + name))
                .toList();
    }

    private static boolean isReadyToFinish(JdbcClient session, String tenant) {
        return session.sql("""
                select begun_at < now() - :least::interval and not exists (select from generations where dropping)
                       and not exists (select from documents where %1$s) and not exists (select from passages where %2$s)
                       and not exists (select from letters where %2$s) and not exists (select from spooled_files where %2$s)
                from erased_tenants where %2$s
                """.formatted(OWN_DOCUMENTS, OWN))
                .paramSource(Values.of("tenant", tenant).and("least", CLOSED_AT_LEAST))
                .query(Boolean.class)
                .optional()
                .orElse(false);
    }

    private List<String> removeSettings(String tenant) {
        return database.sql("""
                with weights as (delete from tenant_weights where tenant = :tenant),
                     refused as (delete from refusals where tenant = :tenant),
                     golden as (
                         update golden_sets
                         set golden = jsonb_set(golden, '{questions}',
                                                jsonb_path_query_array(golden, '$.questions[*] ? (@.tenant != $tenant)', named))
                         from jsonb_build_object('tenant', :tenant::text) as named
                         where golden -> 'questions' @> jsonb_build_array(named)),
                     verdicts as (
                         update gate_verdicts
                         set verdict = jsonb_set(verdict, '{worse}',
                                                 jsonb_path_query_array(verdict, '$.worse[*] ? (@.tenant != $tenant)', named))
                         from jsonb_build_object('tenant', :tenant::text) as named
                         where verdict -> 'worse' @> jsonb_build_array(named))
                delete from api_keys where tenant = :tenant returning id
                """)
                .paramSource(Values.of("tenant", tenant))
                .query((row, number) -> row.getString(1))
                .list();
    }

    private void removeCatalogEntries(String tenant) {
        database.sql(
                        "select name from collections c where exists (select from catalog_entries where collection_id = c.id and tenant = ?)")
                .param(tenant)
                .query((row, number) -> row.getString(1))
                .list()
                .forEach(name -> collections.changeCatalog(
                        name,
                        collection -> new CollectionStore.CatalogChange(
                                database.sql("delete from catalog_entries where collection_id = ? and tenant = ?")
                                        .params(collection.id(), tenant)
                                        .update(),
                                /* affectsAll= */ false)));
    }

    /** The totals are the operator's own accounts. */
    private void anonymiseCosts(String tenant) {
        database.sql("""
                with moved as (delete from costs where tenant = :tenant returning *)
                insert into costs as c
                select day, kind, :erased, collection, model, input_tokens, output_tokens, cost, saved_tokens, saved_cost from moved
                """ + Costs.ADD_ON_CONFLICT)
                .paramSource(Values.of("tenant", tenant).and("erased", Costs.ERASED))
                .update();
    }
}
