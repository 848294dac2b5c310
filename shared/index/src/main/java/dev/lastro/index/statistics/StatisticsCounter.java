package dev.lastro.index.statistics;

import dev.lastro.index.database.Database;
import dev.lastro.index.database.Maintenance;
import dev.lastro.index.database.Rows;
import dev.lastro.index.database.Values;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Brings the statistics up to date. Any number of workers may call it at once. */
@Component
public class StatisticsCounter {

    /** The first half of the advisory locks' keys. The second is a hash of a corpus, or 0 for the sums. */
    private static final int LOCK_SPACE = 0x4C415353;

    /**
     * A tenant is counted at once when it has changed by half. Otherwise it waits 30 times as long as its last count
     * took, which bounds the cost of steady writes, and ten minutes if under a hundredth of it has changed.
     */
    private static final String DUE = """
            select s.generation_id, s.tenant
            from (select generation_id, tenant, sum(changes) as changes from corpus_sizes group by generation_id, tenant) as s
                 join generations g on g.id = s.generation_id and not g.dropping
                 left join term_counts c using (generation_id, tenant)
            where c.changes is null or 2 * (s.changes - c.changes) > c.passages
               or (s.changes > c.changes and now() > c.counted_at + 30 * c.took
                   and (100 * (s.changes - c.changes) > c.passages or now() > c.counted_at + interval '10 minutes'))
            order by c.counted_at nulls first
            """;

    /** One statement, so that the terms and the size are of one moment. It writes only the frequencies that differ. */
    private static final String COUNT = """
            with counted as (
                     select term collate "C", count(*)::integer as passages
                     from (select unnest(tsvector_to_array(lexemes)) as term from passages
                           where generation_id = :generation and tenant = :tenant) as terms
                     group by 1 having count(*) > 1),
                 stored as (select term, passages from term_frequencies where generation_id = :generation and tenant = :tenant),
                 removed as (
                     delete from term_frequencies
                     where generation_id = :generation and tenant = :tenant
                       and term = any(array(select term from stored except select term from counted))),
                 written as (
                     insert into term_frequencies
                     select :generation, :tenant, term, passages from (table counted except table stored) as different
                     on conflict (generation_id, tenant, term) do update set passages = excluded.passages
                     returning 1)
            insert into term_counts
            select :generation, :tenant, sum(passages), sum(changes), now(),
                   (select clock_timestamp() - now() from (select count(*) from written) as done)
            from current_corpus_sizes where generation_id = :generation and tenant = :tenant having count(*) > 0
            on conflict (generation_id, tenant) do update
            set (passages, changes, counted_at, took) = (excluded.passages, excluded.changes, excluded.counted_at, excluded.took)
            """;

    private record Corpus(int generationId, String tenant) {}

    private final Database database;
    private final Maintenance maintenance;

    StatisticsCounter(Database database, Maintenance maintenance) {
        this.database = database;
        this.maintenance = maintenance;
    }

    /** Moves the writers' changes into each tenant's size, so that a search has few of them to add. */
    public void sumChanges() {
        database.sql("""
                with moved as (delete from passage_changes where (select pg_try_advisory_xact_lock(?, 0)) returning *)
                insert into corpus_sizes as s
                select generation_id, tenant, language, sum(passages), sum(words), count(*)
                from moved join generations g on g.id = generation_id and not g.dropping
                group by generation_id, tenant, language
                on conflict (generation_id, tenant, language) do update
                set (passages, words, changes) = (s.passages + excluded.passages, s.words + excluded.words, s.changes + excluded.changes)
                """).param(LOCK_SPACE).update();
    }

    /** Counts the terms of each tenant that is due. It takes as long as they are large. */
    public void countTerms() {
        List<Corpus> due = database.sql(DUE).query(Rows.as(Corpus.class)).list();
        if (!due.isEmpty()) {
            maintenance.session(session ->
                    due.stream().filter(corpus -> count(session, corpus)).count());
        }
    }

    /** For a tenant that has no passages left. It waits for the counts under way, and holds their locks until the session ends. */
    public void forget(JdbcClient session, String tenant) {
        Values values = Values.of("tenant", tenant).and("space", LOCK_SPACE);
        session.sql("""
                select pg_advisory_lock(:space, lock)
                from (select 0 union all select hashtext(id || :tenant) | 1 from generations) as locks (lock)
                """).paramSource(values).query().listOfRows();
        for (String table :
                List.of("passage_changes", "corpus_sizes", "term_counts", "term_frequencies", "reanalyses")) {
            session.sql("delete from " + table + " where tenant = :tenant")
                    .paramSource(values)
                    .update();
        }
    }

    /** False if another worker is at it. */
    private static boolean count(JdbcClient session, Corpus corpus) {
        Values values = Values.of("generation", corpus.generationId())
                .and("tenant", corpus.tenant())
                .and("space", LOCK_SPACE);
        String lock = "(:space, hashtext(:generation || :tenant) | 1)";
        if (!session.sql("select pg_try_advisory_lock" + lock)
                .paramSource(values)
                .query(Boolean.class)
                .single()) {
            return false;
        }
        session.sql(COUNT).paramSource(values).update();
        return session.sql("select pg_advisory_unlock" + lock)
                .paramSource(values)
                .query(Boolean.class)
                .single();
    }
}
