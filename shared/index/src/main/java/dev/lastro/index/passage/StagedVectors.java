package dev.lastro.index.passage;

import dev.lastro.index.database.Database;
import dev.lastro.index.database.Rows;
import dev.lastro.index.database.Values;
import dev.lastro.protocol.DocumentKey;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.springframework.stereotype.Component;

/**
 * The vectors of large documents, from when each is paid for until its document is committed. They take no room in a
 * worker, and they outlast a failed call, an outage and the worker itself.
 */
@Component
public class StagedVectors {

    /** Long enough for an operator to replay a dead letter. */
    private static final Duration KEPT = Duration.ofDays(1);

    private static final String OF_DOCUMENT =
            " from staged_vectors where (collection, tenant, document_id, generation_id) = (:collection, :tenant, :id, :generation)";

    private final Database database;

    StagedVectors(Database database) {
        this.database = database;
    }

    public Set<UUID> hashes(DocumentKey key, int generationId) {
        return database.sql("select hash" + OF_DOCUMENT)
                .paramSource(values(key, generationId))
                .query((row, number) -> row.getObject("hash", UUID.class))
                .set();
    }

    /** Those of the hashes that are staged. */
    Map<UUID, float[]> find(DocumentKey key, int generationId, Set<UUID> hashes) {
        Map<UUID, float[]> found = new HashMap<>();
        database.sql("select hash, embedding::real[] as vector" + OF_DOCUMENT + " and hash = any(:hashes::uuid[])")
                .paramSource(values(key, generationId).and("hashes", hashes))
                .query(row -> {
                    found.put(row.getObject("hash", UUID.class), Rows.floats(row, "vector"));
                });
        return found;
    }

    public void stage(DocumentKey key, int generationId, Map<UUID, float[]> vectors) {
        database.batch(
                """
                insert into staged_vectors (collection, tenant, document_id, generation_id, hash, embedding)
                values (:collection, :tenant, :id, :generation, :hash, :vector::real[]::halfvec)
                on conflict do nothing
                """,
                // In one order, so that two workers with the same document cannot deadlock.
                new TreeMap<>(vectors)
                        .entrySet().stream()
                                .map(vector -> values(key, generationId)
                                        .and("hash", vector.getKey())
                                        .and("vector", vector.getValue()))
                                .toList());
    }

    public void clear(DocumentKey key, int generationId) {
        database.sql("delete" + OF_DOCUMENT)
                .paramSource(values(key, generationId))
                .update();
    }

    /** Removes those whose documents were never committed. */
    public void expire() {
        database.sql("delete from staged_vectors where staged_at < now() - :kept::interval")
                .paramSource(Values.of("kept", KEPT))
                .update();
    }

    private static Values values(DocumentKey key, int generationId) {
        return Values.of(key).and("generation", generationId);
    }
}
