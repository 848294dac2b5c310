package dev.lastro.index.spool;

import dev.lastro.index.database.Database;
import dev.lastro.index.database.Values;
import dev.lastro.protocol.DocumentKey;
import dev.lastro.protocol.Version;
import dev.lastro.protocol.VersionClock;
import dev.lastro.protocol.Write;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * A file is created, appended to, and accepted once the broker has confirmed its write. It goes in the transaction
 * that resolves or overtakes the write, or with the write's letter. Each call moves one chunk at most, so a slow
 * sender holds no connection and a large file no memory.
 */
@Component
public class Spool {

    private final Database database;

    Spool(Database database) {
        this.database = database;
    }

    /** Begins an empty file. It takes room only as its bytes arrive, so a sender that stalls holds no more than it sent. */
    public UUID create(DocumentKey key) {
        return database.sql(
                        "insert into spooled_files (collection, tenant, document_id, size) values (:collection, :tenant, :id, 0) returning id")
                .paramSource(Values.of(key))
                .query(UUID.class)
                .single();
    }

    /** The bytes that each tenant's files hold, but for one file if that is given. */
    public Map<String, Long> usedBeside(@Nullable UUID file) {
        return database
                .sql("select tenant, sum(size) from spooled_files where id is distinct from ?::uuid group by tenant")
                .param(file)
                .query((row, number) -> Map.entry(row.getString(1), row.getLong(2)))
                .list()
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    public enum Appended {
        DONE,
        FULL,
        GIVEN_UP
    }

    /** A file that finds no room is removed in the same step, so that of several that fill the spool, one can finish. */
    public Appended append(UUID file, int offset, byte[] chunk, Predicate<Map<String, Long>> fitsBeside) {
        Appended room = database.transaction(() -> {
            database.sql("select pg_advisory_xact_lock('spooled_files'::regclass::bigint)")
                    .query()
                    .singleRow();
            if (!fitsBeside.test(usedBeside(file))) {
                release(List.of(file));
                return Appended.FULL;
            }
            int grown = database.sql("update spooled_files set size = size + ?, touched_at = now() where id = ?")
                    .params(chunk.length, file)
                    .update();
            return grown > 0 ? Appended.DONE : Appended.GIVEN_UP;
        });
        if (room == Appended.DONE) {
            database.sql("insert into spooled_chunks values (?, ?, ?)")
                    .params(file, offset, chunk)
                    .update();
        }
        return room;
    }

    /** From now on the file waits for its write, however long that takes. A quick worker may have removed it already. */
    public void accept(UUID file, Version version) {
        database.sql("update spooled_files set version = :version, version_kind = :kind where id = :file")
                .paramSource(Values.of("file", file).and(version))
                .update();
    }

    /** The chunk that starts at this offset; empty if the file is gone. */
    public Optional<byte[]> read(UUID file, int offset) {
        return database.sql("select bytes from spooled_chunks where file_id = ? and start = ?")
                .params(file, offset)
                .query((row, number) -> row.getBytes("bytes"))
                .optional();
    }

    /** Leaves a file that a letter refers to, since a replay needs it. */
    public void release(List<UUID> files) {
        database.batch(
                "delete from spooled_files where id = :file and not exists (select from letters where spool_id = :file)",
                files.stream().map(file -> Values.of("file", file)).toList());
    }

    /** Removes the files of writes that these applied ones have overtaken, without waiting for their messages. */
    public void releaseOvertaken(List<Write> applied) {
        database.batch(
                """
                delete from spooled_files f
                where collection = :collection and tenant = :tenant and document_id = :id and version_kind = :kind
                  and (version < :version or version = :version and :deleted)
                  and touched_at < :sent_at and not exists (select from letters where spool_id = f.id)
                """,
                applied.stream()
                        .map(write -> Values.of(write.key())
                                .and(write.version())
                                .and("deleted", write.content() == null)
                                .and("sent_at", VersionClock.instant(write.sentAt())))
                        .toList());
    }

    /** Removes the files that were never accepted and have not grown for this long: their senders are gone. */
    public void releaseAbandoned(Duration silence) {
        database.sql("""
                delete from spooled_files f
                where version is null and touched_at < now() - :silence::interval
                  and not exists (select from letters where spool_id = f.id)
                """).paramSource(Values.of("silence", silence)).update();
    }
}
