package dev.lastro.index.letter;

import dev.lastro.client.model.DeadLetter;
import dev.lastro.index.database.Database;
import dev.lastro.index.database.Rows;
import dev.lastro.index.database.Values;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** What operators do with dead letters. Every action is recorded with the key that took it. */
@Component
public class DeadLetters {

    private static final String SELECTED = """
             dead
            and (:ids::bigint[] is null or id = any(:ids::bigint[]))
            and (:code::text is null or code = :code)
            and (:collection::text is null or collection = :collection)
            and (:tenant::text is null or tenant = :tenant)
            and coalesce(tenant, '') not in (select tenant from erased_tenants where tenant is not null)
            and (:since::timestamptz is null or last_failed_at >= :since::timestamptz)
            and (:until::timestamptz is null or last_failed_at < :until::timestamptz)
            """;

    private static final String RECORD_ACTION = """
            insert into letter_events (letter_id, event, key_id) select id, :event, :key from acted
            """;

    private final Database database;

    DeadLetters(Database database) {
        this.database = database;
    }

    /** Newest first, starting below the id {@code before}. */
    public List<DeadLetter> list(DeadLetters.Selection selection, long before, int limit) {
        return database.sql("""
                select id, collection, tenant, document_id, version, lane, stage, code, reason, attempts, preview,
                       first_failed_at, last_failed_at, body is not null as has_message
                from letters where id < :before and""" + SELECTED + "order by id desc limit :limit")
                .paramSource(values(selection).and("before", before).and("limit", limit))
                .query(Rows.as(DeadLetter.class))
                .list();
    }

    public List<DeadLetter.Cause> causes(DeadLetters.Selection selection) {
        return database.sql("""
                select code, stage, count(*), min(first_failed_at) as first_seen, max(last_failed_at) as last_seen
                from letters where""" + SELECTED + "group by code, stage order by count desc, code")
                .paramSource(values(selection))
                .query(Rows.as(DeadLetter.Cause.class))
                .list();
    }

    /** Oldest first. Still there after the letter has gone. */
    public List<DeadLetter.Event> history(long id) {
        return database.sql("select at, event, code, reason, key_id from letter_events where letter_id = ? order by id")
                .param(id)
                .query(Rows.as(DeadLetter.Event.class))
                .list();
    }

    public int count(DeadLetters.Selection selection) {
        return count(selection, "true");
    }

    public int countReplayable(DeadLetters.Selection selection) {
        return count(selection, "body is not null");
    }

    /** The documents of these letters that a write which is not applied hides from some or all readers. */
    public int countHiddenDocuments(DeadLetters.Selection selection) {
        return database.sql("""
                select count(*) from (select distinct collection, tenant, document_id from letters where %s) as l
                where (select d.restrictions is not null from collections c join documents d on d.collection_id = c.id
                       where (c.name, d.tenant, d.id) = (l.collection, l.tenant, l.document_id))
                """.formatted(SELECTED))
                .paramSource(values(selection))
                .query(Integer.class)
                .single();
    }

    private int count(DeadLetters.Selection selection, String condition) {
        return database.sql("select count(*) from letters where " + condition + " and" + SELECTED)
                .paramSource(values(selection))
                .query(Integer.class)
                .single();
    }

    /** Makes the letters wait, so that workers take them as their lanes have room, and judge their versions anew. */
    public int replay(DeadLetters.Selection selection, String keyId) {
        return database.sql("""
                with acted as (
                    update letters set dead = false, replayed = true, waits_for_model = false, sent_at = now(),
                                       crashes = least(crashes, :suspect_from)
                    where body is not null and""" + SELECTED + " returning id)\n" + RECORD_ACTION)
                .paramSource(values(selection)
                        .and("event", "replayed")
                        .and("suspect_from", RetryQueue.CRASHES_TO_SUSPECT)
                        .and("key", keyId))
                .update();
    }

    public int discard(DeadLetters.Selection selection, String keyId) {
        return database.sql("with acted as (delete from letters where" + SELECTED + " returning id)\n" + RECORD_ACTION)
                .paramSource(values(selection).and("event", "discarded").and("key", keyId))
                .update();
    }

    /** The message as it was sent, unredacted. */
    public Optional<byte[]> download(long id, String keyId) {
        return database.sql(
                        "with acted as (select id, body from letters where dead and id = :id and body is not null and not is_erasing(tenant)),\n"
                                + "recorded as (" + RECORD_ACTION + ") select body from acted")
                .paramSource(Values.of("id", id).and("event", "downloaded").and("key", keyId))
                .query((row, number) -> row.getBytes("body"))
                .optional();
    }

    /** Forgets the history of letters that have gone, once it is older than the retention. */
    public void expireHistory(Duration retention) {
        database.sql("""
                delete from letter_events e
                where at < now() - :retention::interval and not exists (select from letters l where l.id = e.letter_id)
                """).paramSource(Values.of("retention", retention)).update();
    }

    private static Values values(DeadLetters.Selection selection) {
        return Values.of("ids", selection.ids())
                .and("code", selection.code())
                .and("collection", selection.collection())
                .and("tenant", selection.tenant())
                .and("since", selection.since())
                .and("until", selection.until());
    }

    /** Dead letters that match all the fields that are not null. The times are of the last failure. */
    public record Selection(
            @Nullable List<Long> ids,
            @Nullable String code,
            @Nullable String collection,
            @Nullable String tenant,
            @Nullable Instant since,
            @Nullable Instant until) {

        public static final Selection ALL = new Selection(null, null, null, null, null, null);

        public static Selection of(long id) {
            return new Selection(List.of(id), null, null, null, null, null);
        }
    }
}
