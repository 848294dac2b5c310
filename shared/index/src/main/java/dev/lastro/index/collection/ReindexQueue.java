package dev.lastro.index.collection;

import dev.lastro.index.database.Database;
import dev.lastro.index.database.Values;
import java.time.Duration;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * The documents that a generation still has to make passages for. When all of a collection's documents fall due at once,
 * only a sweep is recorded, and workers queue the documents a stretch at a time without holding up any write.
 */
@Component
public class ReindexQueue {

    private static final int SWEPT_AT_ONCE = 5_000;

    /**
     * How far a generation is from being whole.
     *
     * @param failing those of the queued documents whose last try failed, one of them with {@code error}
     */
    public record Backlog(
            long documents,
            long pending,
            long failing,
            @Nullable String error) {}

    private final Database database;

    ReindexQueue(Database database) {
        this.database = database;
    }

    /** The caller holds the collection's lock alone. */
    void recordAll(int generationId) {
        database.sql("insert into sweeps values (?, 0) on conflict (generation_id) do update set after_key = 0")
                .param(generationId)
                .update();
    }

    /** The caller holds the collection's lock alone. */
    void copy(int fromGenerationId, int toGenerationId) {
        database.sql("""
                with swept as (insert into sweeps select :to, after_key from sweeps where generation_id = :from)
                insert into debts (generation_id, document_key) select :to, document_key from debts where generation_id = :from
                """)
                .param("from", fromGenerationId)
                .param("to", toGenerationId)
                .update();
    }

    /** Takes the generation's sweep one stretch further, if it has one. Returns whether it did. */
    public boolean sweep(int collectionId, int generationId) {
        Values values = Values.of("collection", collectionId)
                .and("generation", generationId)
                .and("most", SWEPT_AT_ONCE);
        return database.transaction(() -> {
            Optional<Long> from = database.sql(
                            "select after_key from sweeps where generation_id = :generation for update skip locked")
                    .paramSource(values)
                    .query(Long.class)
                    .optional();
            from.ifPresent(key ->
                    database.sql("""
                    with stretch as (
                             select key from documents
                             where collection_id = :collection and key > :after and fingerprint is not null
                             order by key limit :most),
                         pending as (
                             insert into debts (generation_id, document_key, swept) select :generation, key, true from stretch
                             on conflict do nothing),
                         advanced as (
                             update sweeps set after_key = (select max(key) from stretch)
                             where generation_id = :generation and (select count(*) from stretch) = :most)
                    delete from sweeps where generation_id = :generation and (select count(*) from stretch) < :most
                    """).paramSource(values.and("after", key)).update());
            return from.isPresent();
        });
    }

    /** The caller holds the documents' locks. */
    public void record(int generationId, Collection<Long> documentKeys) {
        update("""
                insert into debts (generation_id, document_key)
                select :generation, unnest(:documents::bigint[])
                on conflict (document_key, generation_id) do update set due_at = now(), failures = 0, error = null
                """, generationId, documentKeys);
    }

    /** The caller holds the documents' locks. */
    public void settle(int generationId, Collection<Long> documentKeys) {
        update(
                "delete from debts where generation_id = :generation and document_key = any(:documents::bigint[])",
                generationId,
                documentKeys);
    }

    /** Makes leased documents due again at once, counting nothing against them. */
    public void release(int generationId, Collection<Long> documentKeys) {
        update(
                "update debts set due_at = now() where generation_id = :generation and document_key = any(:documents::bigint[])",
                generationId,
                documentKeys);
    }

    /** Notes why a document could not be reindexed, and has it tried again after a wait that doubles, up to about an hour. */
    public void postpone(int generationId, long documentKey, String error) {
        database.sql("""
                update debts
                set failures = failures + 1, error = ?, due_at = now() + interval '1 second' * 2 ^ least(failures, 12)
                where generation_id = ? and document_key = ?
                """).params(error, generationId, documentKey).update();
    }

    /** The ids of the generations that have something to be worked on now. */
    public Set<Integer> generationsDue() {
        return database.sql("""
                select id from generations g
                where exists (select from debts where generation_id = g.id and due_at <= now())
                   or exists (select from sweeps where generation_id = g.id)
                """).query((row, number) -> row.getInt(1)).set();
    }

    public boolean any(int generationId) {
        return database.sql("""
                select exists (select from debts where generation_id = :generation)
                    or exists (select from sweeps where generation_id = :generation)
                """)
                .param("generation", generationId)
                .query(Boolean.class)
                .single();
    }

    /** Whether its bulk load is unfinished. Under steady writes its queue may never empty until it is awaited. */
    public boolean isLoading(int generationId) {
        return database.sql("""
                select exists (select from debts where generation_id = :generation and swept)
                    or exists (select from sweeps where generation_id = :generation)
                """)
                .param("generation", generationId)
                .query(Boolean.class)
                .single();
    }

    /** Asks the workers to empty the generation's queue first, and to add nothing to it, for this long. */
    public void await(int generationId, Duration duration) {
        database.sql("""
                insert into awaited_generations values (:generation, now() + :duration::interval)
                on conflict (generation_id) do update set until = excluded.until
                """)
                .paramSource(Values.of("generation", generationId).and("duration", duration))
                .update();
    }

    /** The ids of the generations that a switch is waiting for. */
    public Set<Integer> awaited() {
        return database.sql("select generation_id from awaited_generations where until > now()")
                .query((row, number) -> row.getInt(1))
                .set();
    }

    public Backlog backlog(int collectionId, int generationId) {
        return database.sql("""
                select count(*) as documents,
                       count(*) filter (where o.document_key is not null or d.key > s.after_key) as pending,
                       count(o.error) as failing,
                       min(d.id || ': ' || o.error) as error
                from documents d
                left join debts o on o.generation_id = :generation and o.document_key = d.key
                left join sweeps s on s.generation_id = :generation
                where d.collection_id = :collection and d.fingerprint is not null
                """)
                .param("collection", collectionId)
                .param("generation", generationId)
                .query(Backlog.class)
                .single();
    }

    private void update(String statement, int generationId, Collection<Long> documentKeys) {
        if (!documentKeys.isEmpty()) {
            database.sql(statement)
                    .paramSource(Values.of("generation", generationId).and("documents", documentKeys))
                    .update();
        }
    }
}
