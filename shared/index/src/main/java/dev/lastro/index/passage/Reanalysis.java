package dev.lastro.index.passage;

import dev.lastro.index.database.Database;
import dev.lastro.index.database.Rows;
import dev.lastro.index.database.Values;
import dev.lastro.text.analysis.Analyser;
import dev.lastro.text.language.Language;
import dev.lastro.text.language.LanguageDetector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Gives stored passages the terms of today's analyser, from their stored text. Their vectors stay, so it needs no model. */
@Component
public class Reanalysis {

    /** A write to one of these passages waits for as long as they take, about a tenth of a second. */
    private static final int PASSAGES_AT_ONCE = 100;

    private record Cursor(int generationId, String tenant, long afterId, long lastId) {

        Values values() {
            return Values.of("generation", generationId)
                    .and("tenant", tenant)
                    .and("after", afterId)
                    .and("last", lastId);
        }
    }

    /**
     * A passage as it was stored.
     *
     * @param textToDetect the start of its document, if nobody has named the language
     */
    private record Stored(
            long id,
            String language,
            @Nullable String title,
            @Nullable String heading,
            String text,
            @Nullable String textToDetect) {}

    private final Database database;

    Reanalysis(Database database) {
        this.database = database;
    }

    /** Returns false if there was nothing to do, or a write holds the next passages. */
    public boolean analyseSome() {
        return database.transaction(() -> database.sql("""
                        select generation_id, tenant, after_id, last_id from reanalyses
                        order by generation_id in (select active_generation_id from collections) desc, last_id - after_id
                        limit 1 for update skip locked
                        """)
                .query(Rows.as(Cursor.class))
                .optional()
                .map(this::advance)
                .orElse(false));
    }

    private boolean advance(Cursor cursor) {
        List<Stored> passages = next(cursor);
        if (passages.isEmpty()) {
            database.sql("delete from reanalyses where generation_id = :generation and tenant = :tenant")
                    .paramSource(cursor.values())
                    .update();
            return true;
        }
        if (!tryLock(cursor, passages)) {
            return false;
        }
        Map<String, Language> detected = new HashMap<>();
        database.batch(
                """
                update passages set language = :language, words = :words, lexemes = :terms::tsvector
                where generation_id = :generation and tenant = :tenant and id = :id
                """,
                passages.stream()
                        .map(passage -> analysed(cursor, passage, detected))
                        .toList());
        database.sql("update reanalyses set after_id = :id where generation_id = :generation and tenant = :tenant")
                .paramSource(cursor.values().and("id", passages.getLast().id()))
                .update();
        return true;
    }

    private List<Stored> next(Cursor cursor) {
        return database.sql("""
                select p.id, p.language, d.title, p.heading, p.text,
                       case when c.language = 'auto' and d.language is null and (d.source is null or p.language = 'simple')
                            then (select left(text, 5000) from document_texts where document_key = d.key) end as text_to_detect
                from (select * from passages
                      where generation_id = :generation and tenant = :tenant and id > :after and id <= :last
                      order by id limit :count) as p
                     join documents d on d.key = p.document_key join collections c on c.id = d.collection_id
                order by p.id
                """)
                .paramSource(cursor.values().and("count", PASSAGES_AT_ONCE))
                .query(Rows.as(Stored.class))
                .list();
    }

    /** It never waits, or it could deadlock with a write that takes the same rows in another order. */
    private boolean tryLock(Cursor cursor, List<Stored> passages) {
        return database.sql("""
                        select id from passages where generation_id = :generation and tenant = :tenant and id = any(:ids::bigint[])
                        for update skip locked
                        """)
                        .paramSource(cursor.values()
                                .and("ids", passages.stream().map(Stored::id).toList()))
                        .query(Long.class)
                        .list()
                        .size()
                == passages.size();
    }

    private static Values analysed(Cursor cursor, Stored passage, Map<String, Language> detected) {
        Language language = passage.textToDetect() == null
                ? Language.ofLabel(passage.language())
                : detected.computeIfAbsent(passage.textToDetect(), LanguageDetector::detect);
        String inContext = Stream.of(passage.title(), passage.heading(), passage.text())
                .filter(Objects::nonNull)
                .collect(Collectors.joining("\n"));
        Analyser.Indexed terms = Analyser.index(inContext, language);
        return cursor.values()
                .and("id", passage.id())
                .and("language", language.label())
                .and("words", terms.length())
                .and("terms", TsVector.of(terms));
    }
}
