package dev.lastro.index.answer;

import dev.lastro.index.database.Database;
import dev.lastro.index.database.Values;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** The answers that all API processes share. Keys and contexts are hashes that cover the reader's scope. */
@Component
public class CachedAnswers {
    private static final int NEIGHBOURS = 10;
    private static final int EXPIRED_AT_ONCE = 10_000;

    /** What the semantic cache needs to know of a question. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Wording(String context, String question, float[] vector) {}

    /** The versions are those of the documents in the prompt, by their rows' keys. */
    public record Entry(
            String key,
            int collectionId,
            String tenant,
            Map<Long, Long> versions,
            @Nullable Wording wording) {}

    public record Neighbour(String question, double cosine, GeneratedAnswer generated) {}

    private final Database database;

    CachedAnswers(Database database) {
        this.database = database;
    }

    public Optional<GeneratedAnswer> find(String key, Duration ttl) {
        return database.sql("select reply from cached_answers where key = :key and created_at > now() - :ttl::interval")
                .paramSource(Values.of("key", key).and("ttl", ttl))
                .query((row, number) -> answerOf(row))
                .optional();
    }

    /** The nearest questions that were asked in the same context, nearest first. */
    public List<Neighbour> near(Wording wording, Duration ttl) {
        return database.sql("""
                select question, reply, -(embedding <#> :vector::real[]::halfvec) as cosine
                from cached_answers
                where context = :context and created_at > now() - :ttl::interval
                order by cosine desc limit :count
                """)
                .paramSource(Values.of("context", wording.context())
                        .and("vector", wording.vector())
                        .and("ttl", ttl)
                        .and("count", NEIGHBOURS))
                .query((row, number) ->
                        new Neighbour(row.getString("question"), row.getDouble("cosine"), answerOf(row)))
                .list();
    }

    /**
     * Stores nothing if a document has changed since it was read, or is being written. A delete that comes later has to
     * wait for these locks, and so sees the new row.
     */
    public void store(Entry entry, GeneratedAnswer generated) {
        Wording wording = entry.wording();
        database.sql("""
                with unchanged as (
                    select from documents d
                    join unnest(:documents::bigint[], :versions::bigint[]) as seen (key, version) using (key, version)
                    where d.fingerprint is not null
                    for share of d skip locked)
                insert into cached_answers (key, collection_id, tenant, document_keys, reply, context, question, embedding)
                select :key, :collection, :tenant, :documents::bigint[], :reply::jsonb,
                       :context, :question, :vector::real[]::halfvec
                where (select count(*) from unchanged) = cardinality(:documents::bigint[])
                on conflict (key) do update
                set document_keys = excluded.document_keys, reply = excluded.reply, created_at = now()
                """)
                .paramSource(Values.of("key", entry.key())
                        .and("collection", entry.collectionId())
                        .and("tenant", entry.tenant())
                        .and("documents", entry.versions().keySet())
                        .and("versions", entry.versions().values())
                        .and("reply", JsonMapper.shared().writeValueAsString(generated))
                        .and("context", wording == null ? null : wording.context())
                        .and("question", wording == null ? null : wording.question())
                        .and("vector", wording == null ? null : wording.vector()))
                .update();
    }

    /** The caller holds the documents' locks. The order keeps two deletes that share answers from deadlocking. */
    public void forget(List<Long> documentKeys) {
        if (!documentKeys.isEmpty()) {
            database.sql("""
                    delete from cached_answers
                    where key in (select key from cached_answers where document_keys && :documents::bigint[]
                                  order by key for update)
                    """).paramSource(Values.of("documents", documentKeys)).update();
        }
    }

    /** Clears one tenant's answers, or with null everyone's, and returns how many there were. */
    public int clear(int collectionId, @Nullable String tenant) {
        return database.sql("""
                delete from cached_answers
                where key in (select key from cached_answers
                              where collection_id = :collection and tenant = coalesce(:tenant, tenant)
                              order by key for update)
                """)
                .paramSource(Values.of("collection", collectionId).and("tenant", tenant))
                .update();
    }

    /** Removes some of those that are too old or too many, and returns whether more are left. */
    public boolean expire(Duration ttl, int most) {
        int removed = database.sql("""
                delete from cached_answers
                where key in (select key from cached_answers
                              where created_at <= greatest(
                                  now() - :ttl::interval,
                                  (select created_at from cached_answers order by created_at desc offset :most limit 1))
                              limit :batch for update skip locked)
                """)
                .paramSource(Values.of("ttl", ttl).and("most", most).and("batch", EXPIRED_AT_ONCE))
                .update();
        return removed == EXPIRED_AT_ONCE;
    }

    private static GeneratedAnswer answerOf(ResultSet row) throws SQLException {
        return JsonMapper.shared().readValue(row.getString("reply"), GeneratedAnswer.class);
    }
}
