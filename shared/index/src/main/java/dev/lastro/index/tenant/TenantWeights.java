package dev.lastro.index.tenant;

import dev.lastro.index.database.Database;
import dev.lastro.index.database.Values;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** The weights that operators have given. */
@Component
public class TenantWeights {

    private final Database database;

    TenantWeights(Database database) {
        this.database = database;
    }

    public Map<String, Integer> all() {
        return database
                .sql("select tenant, weight from tenant_weights")
                .query((row, number) -> Map.entry(row.getString("tenant"), row.getInt("weight")))
                .list()
                .stream()
                .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    public void set(String tenant, int weight) {
        database.sql(
                        weight == 1
                                ? "delete from tenant_weights where tenant = :tenant"
                                : "insert into tenant_weights values (:tenant, :weight) on conflict (tenant) do update set weight = :weight")
                .paramSource(Values.of("tenant", tenant).and("weight", weight))
                .update();
    }
}
