package dev.lastro.index.tenant;

import dev.lastro.client.model.TenantStatus;
import dev.lastro.index.database.Database;
import dev.lastro.index.database.Rows;
import dev.lastro.index.database.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The tenants that anything is stored for. */
@Component
public class TenantListing {

    private final Database database;

    TenantListing(Database database) {
        this.database = database;
    }

    /** In order of name. With no collection it sums all, and also has the tenants that have only a key or a weight. */
    public List<TenantStatus> list(@Nullable String collection) {
        return database.sql("""
                with chosen as (select * from collections where deleted_name is null and name = coalesce(:collection, name)),
                     own_documents as not materialized (
                         select d.*, c.name as collection from chosen c join documents d on d.collection_id = c.id),
                     own_letters as (
                         select collection, tenant, document_id, dead, sent_at from letters
                         where not superseded and tenant is not null and collection = coalesce(:collection, collection)),
                     stored as (select tenant, count(fingerprint) as documents from own_documents group by 1),
                     sized as (
                         select tenant, sum(passages) as passages from current_corpus_sizes
                         where generation_id in (select active_generation_id from chosen) group by 1),
                     undone as (
                         select tenant, count(distinct (collection, id)) as pending,
                                min(since) as since
                         from (select collection, tenant, id, updated_at as since
                               from own_documents where pending_version is not null and pending_error is null
                               union all
                               select collection, tenant, document_id, sent_at from own_letters where not dead) as writes
                         group by 1),
                     failed as (select tenant, count(*) as dead_letters from own_letters where dead group by 1),
                     refused as (
                         select tenant, sum(requests) as refusals from refusals where minute > now() - interval '1 hour' group by 1),
                     spent as (
                         select tenant collate "C", sum(cost) as cost, sum(input_tokens + output_tokens) as tokens from costs
                         where day > current_date - 30 and collection = coalesce(:collection, collection) group by 1),
                     names as (
                         select tenant from stored union select tenant from own_letters
                         union select tenant from (select tenant from tenant_weights
                                                   union all select tenant from erased_tenants where tenant is not null
                                                   union all select tenant from api_keys where tenant <> '*' and revoked_at is null) as others
                               where :collection::text is null)
                select tenant, coalesce(documents, 0) as documents, coalesce(passages, 0) as passages, coalesce(pending, 0) as pending,
                       greatest(0, extract(epoch from now() - since)::numeric(12, 1)) as lag_seconds,
                       coalesce(dead_letters, 0) as dead_letters, coalesce(refusals, 0) as refusals, coalesce(cost, 0) as cost,
                       coalesce(tokens, 0) as tokens, coalesce(weight, 1) as weight, is_erasing(tenant) as erasing
                from names left join stored using (tenant) left join sized using (tenant) left join undone using (tenant)
                     left join failed using (tenant) left join refused using (tenant) left join spent using (tenant)
                     left join tenant_weights using (tenant)
                order by tenant
                """)
                .paramSource(Values.of("collection", collection))
                .query(Rows.as(TenantStatus.class))
                .list();
    }
}
