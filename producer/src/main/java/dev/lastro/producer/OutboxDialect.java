package dev.lastro.producer;

import java.sql.DatabaseMetaData;
import java.sql.SQLException;

/** The two things that databases say differently. */
enum OutboxDialect {
    POSTGRESQL("cast(extract(epoch from clock_timestamp()) * 1000 as bigint)", """
    insert into lastro_versions as v values (:document, :least)
    on conflict (document) do update set version = greatest(v.version + 1, :least)
    """),
    MYSQL("(timestampdiff(microsecond, '1970-01-01', utc_timestamp(3)) div 1000)", """
    insert into lastro_versions values (:document, :least)
    on duplicate key update version = greatest(version + 1, :least)
    """),
    H2("cast(extract(epoch from current_timestamp) * 1000 as bigint)", """
    merge into lastro_versions v using (values (1)) on v.document = :document
    when matched then update set version = greatest(v.version + 1, :least)
    when not matched then insert values (:document, :least)
    """);

    /** The database's time, in milliseconds since 1970. */
    final String now;

    /** Locks the document's row until the transaction ends. */
    final String raiseVersion;

    OutboxDialect(String now, String raiseVersion) {
        this.now = now;
        this.raiseVersion = raiseVersion;
    }

    static OutboxDialect of(DatabaseMetaData database) throws SQLException {
        String product = database.getDatabaseProductName();
        return switch (product) {
            case "PostgreSQL" -> POSTGRESQL;
            case "MySQL", "MariaDB" -> MYSQL;
            case "H2" -> H2;
            default ->
                throw new IllegalStateException("The outbox works with PostgreSQL, MySQL and H2, not " + product);
        };
    }
}
