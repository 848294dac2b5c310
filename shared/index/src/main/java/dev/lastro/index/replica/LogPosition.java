package dev.lastro.index.replica;

import dev.lastro.index.database.Database;
import dev.lastro.index.database.Rows;
import java.util.Optional;

/**
 * A place in a server's write-ahead log. Offsets compare only within one history: after a failover, a replica of the old
 * primary can be further along, on a timeline that the new one has left.
 *
 * @param history the cluster, the timeline and the database
 * @param offset in bytes
 */
record LogPosition(String history, long offset) {

    /** At or past every commit that anybody has been told of. A commit is flushed by then, unless the server is set not to wait. */
    static LogPosition committedOn(Database primary) {
        return primary.sql("""
                        select concat_ws(' ', system_identifier, ('x' || left(pg_walfile_name(lsn), 8))::bit(32)::integer,
                                         current_database()) as history,
                               (lsn - '0/0')::bigint as offset
                        from pg_control_system(),
                             (select case current_setting('synchronous_commit') when 'off' then pg_current_wal_insert_lsn()
                                     else pg_current_wal_flush_lsn() end) as log (lsn)
                        """).query(Rows.as(LogPosition.class)).single();
    }

    /** Empty for a server that follows no other, such as a replica that has been promoted. */
    static Optional<LogPosition> replayedOn(Database replica) {
        return replica.sql("""
                        select concat_ws(' ', system_identifier, greatest(timeline_id, min_recovery_end_timeline),
                                         current_database()) as history,
                               (pg_last_wal_replay_lsn() - '0/0')::bigint as offset
                        from pg_control_system(), pg_control_checkpoint(), pg_control_recovery()
                        where pg_is_in_recovery()
                        """).query(Rows.as(LogPosition.class)).optional();
    }
}
