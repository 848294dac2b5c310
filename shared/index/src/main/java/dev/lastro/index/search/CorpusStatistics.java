package dev.lastro.index.search;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.lastro.index.collection.Generation;
import dev.lastro.index.database.Database;
import dev.lastro.index.database.Rows;
import dev.lastro.index.database.Values;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;

/**
 * Keeps each tenant's statistics on the reader's side, so that writes maintain nothing. They are counted again when a
 * tenth of the passages is new, and from time to time for the sake of deletes.
 */
@Component
class CorpusStatistics {

    /** Enough to tell common words from rare ones at any size, and counted in a fraction of a second. */
    private static final int SAMPLE = 10_000;

    private static final int DRIFT_DIVISOR = 10;
    private static final Duration RECOUNT_AFTER = Duration.ofMinutes(10);
    private static final Duration LONGEST_KEPT = Duration.ofHours(6);
    private static final int MAX_LEXEMES_KEPT = 500_000;

    private record Key(int generationId, String tenant) {
        Values values() {
            return Values.of("generation", generationId).and("tenant", tenant);
        }
    }

    private final Database database;
    private final Set<Key> counting = ConcurrentHashMap.newKeySet();
    private final Cache<Key, TermStatistics> cache = Caffeine.newBuilder()
            .expireAfterWrite(LONGEST_KEPT)
            .maximumWeight(MAX_LEXEMES_KEPT)
            .<Key, TermStatistics>weigher(
                    (key, statistics) -> statistics.frequencies().size() + 1)
            .build();

    CorpusStatistics(Database database) {
        this.database = database;
    }

    TermStatistics of(Generation generation, String tenant) {
        Key key = new Key(generation.id(), tenant);
        TermStatistics known = cache.get(key, this::count);
        // While one search counts again, the others make do with what there is.
        if (!hasDrifted(key, known) || !counting.add(key)) {
            return known;
        }
        try {
            TermStatistics fresh = count(key);
            cache.put(key, fresh);
            return fresh;
        } finally {
            counting.remove(key);
        }
    }

    private boolean hasDrifted(Key key, TermStatistics known) {
        if (cache.policy()
                        .expireAfterWrite()
                        .orElseThrow()
                        .ageOf(key)
                        .orElse(Duration.ZERO)
                        .compareTo(RECOUNT_AFTER)
                > 0) {
            return true;
        }
        return database.sql("""
                select from passages
                where generation_id = :generation and tenant = :tenant and id > :newest
                order by id offset :tolerated limit 1
                """)
                .paramSource(
                        key.values().and("newest", known.newestId()).and("tolerated", known.passages() / DRIFT_DIVISOR))
                .query((row, number) -> true)
                .optional()
                .isPresent();
    }

    /** The order of hashes is a random order that an index already keeps. */
    private TermStatistics count(Key key) {
        return database.sql("""
                with sample as materialized (
                         select lexemes, words from passages
                         where generation_id = :generation and tenant = :tenant
                         order by hash limit :sample),
                     counted as (
                         select lexeme, count(*)::integer as passages
                         from (select unnest(tsvector_to_array(lexemes)) as lexeme from sample) as lexemes
                         group by lexeme)
                select *
                from (select count(*) as passages, coalesce(max(id), 0) as newest from passages
                      where generation_id = :generation and tenant = :tenant) as whole,
                     (select count(*) as sampled, coalesce(avg(words), 1) as words from sample) as lengths,
                     (select coalesce(array_agg(lexeme), '{}') as lexemes,
                             coalesce(array_agg(passages), '{}') as frequencies from counted) as terms
                """)
                .paramSource(key.values().and("sample", SAMPLE))
                .query(CorpusStatistics::statistics)
                .single();
    }

    private static TermStatistics statistics(ResultSet row, int number) throws SQLException {
        long passages = row.getLong("passages");
        double scale = (double) passages / Math.max(1, row.getLong("sampled"));
        List<String> lexemes = requireNonNull(Rows.strings(row, "lexemes"));
        Integer[] counts = (Integer[]) row.getArray("frequencies").getArray();
        Map<String, Integer> frequencies = new HashMap<>();
        for (int i = 0; i < counts.length; i++) {
            // Once in a sample says no more than never, and scaled up it would make a unique code look common.
            if (counts[i] > 1 || scale == 1) {
                frequencies.put(lexemes.get(i), (int) Math.round(counts[i] * scale));
            }
        }
        return new TermStatistics(passages, row.getLong("newest"), Math.max(1, row.getDouble("words")), frequencies);
    }
}
