package dev.lastro.index.statistics;

import static java.util.Objects.requireNonNull;

import dev.lastro.index.database.Database;
import dev.lastro.index.database.Rows;
import dev.lastro.index.database.Values;
import dev.lastro.text.language.Language;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Reads the statistics as they stand, however far behind they are. */
@Component
public class CorpusStatistics {

    private final Database database;

    public CorpusStatistics(Database database) {
        this.database = database;
    }

    /** Exact, since it adds the changes that no worker has summed up yet. */
    public CorpusSize size(int generationId, String tenant) {
        return database.sql("""
                select languages, size.passages, words, coalesce(c.passages, 0) as at_count,
                       size.changes <> coalesce(c.changes, 0) as changed,
                               (select reltuples::bigint from pg_class where oid = to_regclass('passages_' || :generation)) as in_generation,
                       exists (select from reanalyses where generation_id = :generation and tenant = :tenant) as awaits
                from (select coalesce(array_agg(language) filter (where passages > 0), '{}') as languages,
                             sum(passages) as passages, sum(words) as words, sum(changes) as changes
                      from (select language, sum(passages) as passages, sum(words) as words, sum(changes) as changes
                            from current_corpus_sizes where generation_id = :generation and tenant = :tenant
                            group by language) as by_language) as size
                     left join term_counts c on c.generation_id = :generation and c.tenant = :tenant
                """)
                .paramSource(Values.of("generation", generationId).and("tenant", tenant))
                .query((row, number) -> new CorpusSize(
                        requireNonNull(Rows.strings(row, "languages")).stream()
                                .map(Language::ofLabel)
                                .collect(Collectors.toSet()),
                        row.getLong("passages"),
                        row.getLong("in_generation"),
                        row.getLong("words"),
                        row.getLong("at_count"),
                        row.getBoolean("changed"),
                        row.getBoolean("awaits")))
                .single();
    }

    public TermStatistics of(int generationId, String tenant, CorpusSize size, Set<String> terms) {
        Map<String, Long> frequencies = new HashMap<>();
        database.sql("""
                select term, passages from term_frequencies
                where generation_id = :generation and tenant = :tenant and term = any(:terms::text[])
                """)
                .paramSource(Values.of("generation", generationId)
                        .and("tenant", tenant)
                        .and("terms", terms))
                .query(row -> {
                    frequencies.put(row.getString("term"), row.getLong("passages"));
                });
        return TermStatistics.scaled(size, frequencies, (double) size.passages() / Math.max(1, size.passagesAtCount()));
    }

    /** A generation's passages by language: one tenant's, or with null those of all. */
    public Map<Language, Long> languages(int generationId, @Nullable String tenant) {
        Map<Language, Long> passages = new EnumMap<>(Language.class);
        database.sql("""
                select language, sum(passages) as passages from current_corpus_sizes
                where generation_id = :generation and (:tenant::text is null or tenant = :tenant) group by language
                """)
                .paramSource(Values.of("generation", generationId).and("tenant", tenant))
                .query(row -> {
                    passages.put(Language.ofLabel(row.getString("language")), row.getLong("passages"));
                });
        return passages;
    }
}
