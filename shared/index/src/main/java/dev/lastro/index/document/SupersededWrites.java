package dev.lastro.index.document;

import dev.lastro.index.database.Database;
import dev.lastro.index.database.Values;
import dev.lastro.protocol.Change;
import dev.lastro.protocol.Lane;
import dev.lastro.protocol.Limits;
import dev.lastro.protocol.MessageCodec;
import dev.lastro.protocol.Sha256;
import dev.lastro.protocol.Write;
import java.time.Duration;
import org.springframework.stereotype.Component;

/**
 * Keeps the messages of the writes that {@link WriteHistory} calls superseded, as letters that nobody works on. They are
 * kept only while the delete that would revive them can still be on its way.
 */
@Component
public class SupersededWrites {

    /** For a sender that repeats a delete whose confirm it never got. */
    private static final Duration KEPT_AT_LEAST = Duration.ofMinutes(10);

    private static final long MAX_BYTES = 256L << 20;

    private final Database database;
    private final MessageCodec codec;

    /** Limits on size are checked when the letter is read, as stored text may have grown in redaction. */
    SupersededWrites(Database database, Limits limits) {
        this.database = database;
        this.codec = new MessageCodec(new Limits(
                Integer.MAX_VALUE, Integer.MAX_VALUE, limits.idBytes(), Integer.MAX_VALUE, Integer.MAX_VALUE));
    }

    /** Keeps the write that came too late, or the stored one that an earlier-sent write is about to replace. */
    void keep(Transition transition) {
        WriteHistory history = transition.after().history();
        FingerprintedWrite cause = transition.cause();
        if (cause != null && history.isSuperseded(cause.known())) {
            store(cause);
        }
        KnownWrite replaced = transition.before().history().applied();
        if (replaced != null && history.isSuperseded(replaced)) {
            Change change = replaced.isDelete() ? new Change.Delete() : storedUpsert(transition.before(), replaced);
            Write write = new Write(transition.key(), replaced.version(), change, replaced.sentAt(), null, null);
            store(new FingerprintedWrite(write, replaced.fingerprint()));
        }
    }

    /** Gives up those that both lanes have passed, and beyond the bound the oldest of whichever tenant holds the most. */
    public void expire() {
        database.sql("""
                with held as (
                         select l.id, l.collection, l.tenant, l.document_id, l.version, l.sent_micros, l.last_failed_at,
                                l.size + coalesce(f.size, 0) as own,
                                sum(l.size + coalesce(f.size, 0))
                                    over (partition by l.tenant order by l.last_failed_at desc, l.id desc) as of_tenant
                         from letters l left join spooled_files f on f.id = l.spool_id where l.superseded),
                     expired as (
                         select l.id, d.key, l.version, l.sent_micros
                         from (select *, sum(own) over (order by of_tenant, id) as bytes from held) as l
                         join collections c on c.name = l.collection
                         join documents d on (d.collection_id, d.tenant, d.id) = (c.id, l.tenant, l.document_id)
                         where l.bytes > :max_bytes
                            or l.last_failed_at < least(now() - :kept::interval, (select min(caught_up_at) from lanes))
                         for update of d skip locked),
                     removed as (delete from letters where superseded and id in (select id from expired) returning id)
                update documents d
                set pending_writes = (
                    select jsonb_agg(w) from jsonb_array_elements(d.pending_writes) as w
                    where not exists (select from expired e join removed using (id)
                                      where (e.key, e.version, e.sent_micros)
                                          = (d.key, (w ->> 'version')::bigint, (w ->> 'sent_at')::bigint)))
                where key in (select key from expired)
                """)
                .paramSource(Values.of("kept", KEPT_AT_LEAST).and("max_bytes", MAX_BYTES))
                .update();
    }

    private Change storedUpsert(StoredState state, KnownWrite write) {
        return database.sql("""
                select t.text, coalesce(t.title, t.file_title) as title, t.url, t.metadata, d.language, d.source
                from documents d join document_texts t on t.document_key = d.key
                where d.key = ?
                """)
                .param(state.rowKey())
                .query((row, number) -> new Change.Upsert(DocumentRows.content(row, write.groups()), null))
                .single();
    }

    private void store(FingerprintedWrite fingerprinted) {
        Write write = fingerprinted.write();
        byte[] body = codec.encode(write);
        database.sql("""
                insert into letters (body_sha256, dead, superseded, lane, sent_at, sent_micros, collection, tenant, document_id,
                                     version, version_kind, fingerprint, write_id, groups, stage, code, reason, attempts,
                                     waits_for_model, crashes, size, body, spool_id)
                select :sha256, false, true, :lane, now(), :sent_micros, :collection, :tenant, :id,
                       :version, :kind, :fingerprint, :write::uuid, :groups::text[], 'commit', 'superseded',
                       'A write that was sent earlier has a higher version', 0, false, 0, :size, :body, :file::uuid
                on conflict do nothing
                """)
                .paramSource(Values.of(write.key())
                        .and(write.version())
                        .and("sha256", Sha256.of(body))
                        .and("lane", Lane.of(write.change(), 1))
                        .and("sent_micros", fingerprinted.known().sentAt())
                        .and("fingerprint", fingerprinted.fingerprint())
                        .and("write", write.writeId())
                        .and("groups", fingerprinted.known().groups())
                        .and("size", body.length)
                        .and("body", body)
                        .and("file", write.spoolId()))
                .update();
    }
}
