package dev.lastro.bench;

import dev.lastro.bench.contender.MiniLm;
import dev.lastro.bench.contender.Store;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Searches as they are usually written by hand, over Lastro's own table and indexes, with no scope and no HTTP. */
record PlainSql(Store store, String table, MiniLm model) {

    /** Ten passages by HNSW, at pgvector's default effort. */
    List<@Nullable String> nearest(String query) {
        return store.jdbc().queryForList("""
                select text from %s order by embedding::halfvec(384) <#> ?::real[]::halfvec(384) limit 10
                """.formatted(table), String.class, (Object) model.embed(query));
    }

    /** The ids of the ten nearest passages among the documents {@code d} that meet the condition. The fixed-size cast that the index needs is left out. */
    List<@Nullable Long> exact(String query, String condition) {
        return store.jdbc().queryForList("""
                select p.id from %s p join documents d on d.key = p.document_key where %s
                order by embedding <#> (select ?::real[]::halfvec) limit 10
                """.formatted(table, condition), Long.class, (Object) model.embed(query));
    }

    /** Reciprocal rank fusion of HNSW with {@code ts_rank} over the passages that have any word of the query. */
    List<@Nullable String> hybrid(String query) {
        return store.jdbc().queryForList("""
                with words as (select replace(plainto_tsquery('english', ?)::text, '&', '|')::tsquery as query),
                     near as (select text from %1$s
                              order by embedding::halfvec(384) <#> ?::real[]::halfvec(384) limit 40),
                     matching as (select text from %1$s where lexemes @@ (select query from words)
                                  order by ts_rank(lexemes, (select query from words)) desc limit 40)
                select text
                from (select text, row_number() over () as rank from near
                      union all select text, row_number() over () from matching) as ranked
                group by text order by sum(1.0 / (60 + rank)) desc limit 10
                """.formatted(table), String.class, query, model.embed(query));
    }
}
