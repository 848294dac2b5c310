package dev.lastro.index.letter;

import dev.lastro.index.database.Database;
import dev.lastro.index.database.Values;
import dev.lastro.index.document.KnownWrite;
import dev.lastro.protocol.Envelope;
import dev.lastro.protocol.Sha256;
import dev.lastro.protocol.VersionClock;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The statements that put a letter in the table, or take out those that it makes needless. */
@Component
class LetterRows {

    private static final String INSERT = """
            insert into letters as l (body_sha256, dead, lane, sent_at, collection, tenant, document_id, version,
                                      version_kind, fingerprint, write_id, groups, sent_micros, stage, code, reason, preview,
                                      attempts, waits_for_model, crashes, size, body, spool_id, traceparent)
            values (:sha256, :dead, :lane, least(:sent_at::timestamptz, now()), :collection, :tenant, :id, :version,
                    :kind, :fingerprint, :write::uuid, :groups::text[], :sent_micros, :stage, :code, :reason, :preview,
                    :attempts, :for_model, :crashes, :size, :body, :spool_id::uuid, :traceparent)
            """;

    private final Database database;

    LetterRows(Database database) {
        this.database = database;
    }

    /**
     * Adds the letter with its failed attempts. A message that is a letter already keeps its row and its history.
     */
    void store(Letter letter) {
        List<Letter.Attempt> attempts = letter.disposition() instanceof Letter.Dead dead ? dead.attempts() : List.of();
        long id = database.sql(INSERT + """
                on conflict (body_sha256) do update
                set dead = excluded.dead, stage = excluded.stage, code = excluded.code, reason = excluded.reason,
                    superseded = false, attempts = l.attempts + excluded.attempts, last_failed_at = now(),
                    waits_for_model = excluded.waits_for_model, crashes = greatest(l.crashes, excluded.crashes),
                    leased_by = null, preview = excluded.preview, body = excluded.body, spool_id = excluded.spool_id
                returning id
                """)
                .paramSource(toInsert(letter, attempts.size(), letter.preview()))
                .query(Long.class)
                .single();
        database.batch(
                "insert into letter_events (letter_id, at, event, code, reason) values (:letter, :at, 'failed', :code, :reason)",
                attempts.stream()
                        .map(attempt -> Values.of("letter", id)
                                .and("at", attempt.at())
                                .and("code", attempt.code())
                                .and("reason", attempt.reason()))
                        .toList());
    }

    /** A message that is a dead letter already gets another try. One order keeps two workers from a deadlock. */
    void defer(List<Letter> letters) {
        database.batch(
                INSERT + """
                on conflict (body_sha256) do update
                set dead = false, stage = excluded.stage, code = excluded.code, reason = excluded.reason where l.dead
                """,
                letters.stream()
                        .map(letter -> toInsert(letter, 0, null))
                        .sorted(Comparator.comparing(row -> String.valueOf(row.getValue("sha256"))))
                        .toList());
    }

    /** Removes the letter that this message is already, if any. */
    void remove(Letter letter) {
        database.sql("delete from letters where body_sha256 = ?")
                .param(Sha256.of(letter.body()))
                .update();
    }

    /** A folder that is sent every night would otherwise fill the letters, and the spool, with one bad file. */
    void replaceEarlierCopies(Letter letter) {
        if (letter.disposition() instanceof Letter.Dead dead && dead.stage().equals("extract")) {
            database.sql("""
                    delete from letters
                    where collection = :collection and tenant = :tenant and document_id = :id and dead
                      and fingerprint = :fingerprint and code = :code and version_kind = :kind and version < :version
                    """).paramSource(values(letter)).update();
        }
    }

    private static Values toInsert(Letter letter, int attempts, @Nullable String preview) {
        return values(letter)
                .and("sent_micros", letter.known().map(KnownWrite::sentAt).orElse(letter.sentAt()))
                .and("traceparent", letter.traceparent())
                .and("attempts", attempts)
                .and("preview", preview)
                .and("body", letter.body())
                .and("spool_id", letter.envelope().spoolId());
    }

    private static Values values(Letter letter) {
        Envelope envelope = letter.envelope();
        Letter.Waiting waiting = letter.disposition() instanceof Letter.Waiting disposition ? disposition : null;
        return Values.of(envelope.key())
                .and(envelope.version())
                .and("sha256", Sha256.of(letter.body()))
                .and("size", letter.body().length)
                .and("lane", letter.lane())
                .and("sent_at", envelope.sentAt() == null ? null : VersionClock.instant(envelope.sentAt()))
                .and("fingerprint", letter.known().map(KnownWrite::fingerprint).orElse(null))
                .and("write", envelope.writeId())
                .and("groups", envelope.groups())
                .and("stage", letter.disposition().stage())
                .and("code", letter.disposition().code())
                .and("reason", letter.disposition().reason())
                .and("dead", waiting == null)
                .and("for_model", waiting != null && waiting.forModel())
                .and("crashes", waiting != null && waiting.crashed() ? 1 : 0);
    }
}
