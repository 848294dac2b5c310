package dev.lastro.index.passage;

import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.collection.Generation;
import dev.lastro.index.collection.ModelSignature;
import dev.lastro.index.database.Database;
import dev.lastro.index.database.Rows;
import dev.lastro.index.database.Values;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Finds vectors that have been paid for already. Never across tenants: timing would tell one what another holds. */
@Component
public class StoredVectors {

    private final Database database;

    StoredVectors(Database database) {
        this.database = database;
    }

    /** Looks in each of the collection's generations that was made with this model. */
    public Map<UUID, float[]> find(CollectionView collection, ModelSignature model, String tenant, Set<UUID> hashes) {
        Map<UUID, float[]> found = new HashMap<>();
        Set<UUID> missing = new HashSet<>(hashes);
        for (Generation generation : collection.generations()) {
            if (!missing.isEmpty() && model.matches(generation.signature())) {
                found.putAll(find(generation, tenant, missing));
                missing.removeAll(found.keySet());
            }
        }
        return found;
    }

    /**
     * While its statistics take a tenant to be small, PostgreSQL would sooner read all its passages for each hash. Asked
     * for the first entry at or after the hash, and forbidden to sort, it has to use the index on (tenant, hash).
     */
    private Map<UUID, float[]> find(Generation generation, String tenant, Set<UUID> hashes) {
        return database.transaction(() -> {
            database.sql("set local enable_sort = off; set local enable_incremental_sort = off")
                    .update();
            return read(generation, tenant, hashes);
        });
    }

    private Map<UUID, float[]> read(Generation generation, String tenant, Set<UUID> hashes) {
        return database
                .sql("""
                select wanted.hash, found.embedding::real[] as vector
                from unnest(:hashes::uuid[]) as wanted (hash),
                     lateral (select tenant, hash, embedding from passages
                              where generation_id = :generation and (tenant, hash) >= (:tenant, wanted.hash)
                              order by tenant, hash limit 1) as found
                where found.tenant = :tenant and found.hash = wanted.hash
                """)
                .paramSource(Values.of("generation", generation.id())
                        .and("tenant", tenant)
                        .and("hashes", hashes))
                .query((row, number) -> Map.entry(row.getObject("hash", UUID.class), Rows.floats(row, "vector")))
                .list()
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
