package dev.lastro.index.erasure;

import dev.lastro.index.database.Values;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Statements that each remove a batch of rows, in the order in which their tables are to be emptied. */
public record Sweep(List<String> statements) {

    /** Removes one batch, and returns whether there was any. It runs outside the pool, as a table may have to be read whole. */
    public boolean removeSome(JdbcClient session, Values values) {
        return statements.stream()
                .anyMatch(statement -> session.sql(statement)
                                .paramSource(values)
                                .query(Long.class)
                                .single()
                        > 0);
    }

    /** Rows that somebody has locked are left for a later batch. */
    public static String rows(String table, String key, String condition, int batch) {
        return removal(table, key, condition, batch) + " select count(*) from removed";
    }

    /** With their histories. */
    public static String letters(String condition) {
        return removal("letters", "id", condition, 500)
                + ", events as (delete from letter_events where letter_id in (table removed)) select count(*) from removed";
    }

    /** With their texts, and their places in the reindex queue. */
    public static String documents(String condition) {
        return removal("documents", "key", condition, 500)
                + ", queued as (delete from debts where document_key in (table removed)) select count(*) from removed";
    }

    private static String removal(String table, String key, String condition, int batch) {
        return "with removed as (delete from %1$s where (%2$s) in (select %2$s from %1$s where %3$s limit %4$d for update skip locked) returning %2$s)"
                .formatted(table, key, condition, batch);
    }
}
