package dev.lastro.index.tenant;

import dev.lastro.index.database.Database;
import dev.lastro.index.database.Values;
import java.util.SortedMap;
import org.springframework.stereotype.Component;

/** How many of each tenant's requests were lately refused for lack of room. */
@Component
public class Refusals {

    private final Database database;

    Refusals(Database database) {
        this.database = database;
    }

    /** Adds to this minute's counts, and removes those of over an hour ago. */
    public void add(SortedMap<String, Long> byTenant) {
        database.sql("""
                insert into refusals as r
                select tenant, date_trunc('minute', now()), requests
                from unnest(:tenants::text[], :requests::bigint[]) as added (tenant, requests) where not is_forgotten(tenant)
                on conflict (tenant, minute) do update set requests = r.requests + excluded.requests
                """)
                .paramSource(Values.of("tenants", byTenant.keySet()).and("requests", byTenant.values()))
                .update();
        database.sql("delete from refusals where minute < now() - interval '1 hour'")
                .update();
    }
}
