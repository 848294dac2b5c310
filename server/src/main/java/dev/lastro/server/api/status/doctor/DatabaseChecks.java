package dev.lastro.server.api.status.doctor;

import dev.lastro.client.model.Finding;
import dev.lastro.index.database.Schema;
import dev.lastro.runtime.health.DatabaseHealth;
import java.lang.module.ModuleDescriptor.Version;
import java.util.List;
import java.util.Optional;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;

/** PostgreSQL, its extensions and the schema. */
@Component
class DatabaseChecks {

    private static final String IF_SILENT =
            "Check that PostgreSQL runs, is not frozen, and can be reached from the API.";

    private static final String POSTGRES = "postgres";
    private static final String EXTENSIONS = "extensions";
    private static final String MIGRATIONS = "migrations";
    private static final int OLDEST_POSTGRES = 16;
    private static final Version OLDEST_PGVECTOR = Version.parse("0.8");
    private static final Version SOUND_PGVECTOR = Version.parse("0.8.4");

    private final Schema schema;
    private final DatabaseHealth health;

    DatabaseChecks(Schema schema, DatabaseHealth health) {
        this.schema = schema;
        this.health = health;
    }

    List<Check> all() {
        return List.of(
                new Check(POSTGRES, IF_SILENT, () -> List.of(server())),
                new Check(EXTENSIONS, IF_SILENT, () -> List.of(extension("vector"), extension("btree_gin"))),
                new Check(MIGRATIONS, IF_SILENT, this::migrations));
    }

    private Finding server() {
        try {
            return judge(schema.server());
        } catch (DataAccessException e) {
            return Finding.failed(
                    POSTGRES,
                    "The API cannot use PostgreSQL: " + Check.reason(e) + ".",
                    "Start PostgreSQL, or correct spring.datasource.url, .username and .password.");
        }
    }

    static Finding judge(Schema.Server server) {
        String name = "PostgreSQL " + server.version();
        if (server.major() < OLDEST_POSTGRES) {
            return Finding.failed(POSTGRES, name + " is too old.", "Upgrade to " + OLDEST_POSTGRES + " or newer.");
        }
        if (server.readOnly()) {
            return Finding.failed(
                    POSTGRES,
                    name + " is a standby, or set to be read-only.",
                    "Point spring.datasource.url at the primary, with default_transaction_read_only off.");
        }
        if (!server.encoding().equals("UTF8")) {
            return Finding.failed(
                    POSTGRES,
                    "The database's encoding is " + server.encoding() + ", which cannot hold or search every text.",
                    "Use a database created with encoding 'UTF8' and a UTF-8 locale.");
        }
        return Finding.ok(POSTGRES, name + " takes writes.");
    }

    private Finding extension(String name) {
        Schema.Extension extension = schema.extension(name).orElse(null);
        if (extension == null) {
            return Finding.failed(
                    EXTENSIONS,
                    "The server does not have the extension " + name + ".",
                    "Install pgvector and PostgreSQL's contrib modules, or allow them in your provider's settings.");
        }
        return judge(name, extension);
    }

    static Finding judge(String name, Schema.Extension extension) {
        String installed = extension.installed();
        if (installed == null) {
            return Finding.failed(
                    EXTENSIONS,
                    "The extension " + name + " is not created in this database.",
                    "As a superuser, run: create extension " + name);
        }
        if (name.equals("vector") && Version.parse(installed).compareTo(OLDEST_PGVECTOR) < 0) {
            return Finding.failed(
                    EXTENSIONS,
                    "vector " + installed + " is too old; the server offers " + extension.available() + ".",
                    "Install pgvector " + OLDEST_PGVECTOR + " or newer, then run: alter extension vector update");
        }
        // The mend is in the server's library, whichever version of its SQL this database has.
        if (name.equals("vector") && Version.parse(extension.available()).compareTo(SOUND_PGVECTOR) < 0) {
            return Finding.warning(
                    EXTENSIONS,
                    "vector " + extension.available()
                            + " can damage an HNSW index when it is vacuumed beside inserts. Lastro then searches exactly, which is slower, and rebuilds the index.",
                    "Install pgvector " + SOUND_PGVECTOR + " or newer.");
        }
        return Finding.ok(EXTENSIONS, name + " " + installed + " is created.");
    }

    private List<Finding> migrations() {
        List<Schema.Migration> all = schema.migrations();
        List<Finding> faults = all.stream().flatMap(it -> fault(it).stream()).toList();
        return Check.unless(faults, MIGRATIONS, "This release's migrations are applied: " + all.size() + ".");
    }

    private Optional<Finding> fault(Schema.Migration migration) {
        String name = "Migration " + migration.name();
        return Optional.ofNullable(
                switch (migration.state()) {
                    case APPLIED -> null;
                    case PENDING ->
                        Finding.failed(
                                MIGRATIONS,
                                name + " is not applied."
                                        + health.migrationFailure()
                                                .map(failure ->
                                                        " The last try ended in: " + Check.reason(failure) + ".")
                                                .orElse(""),
                                "Remove the cause: a process keeps trying until its first success. If the database"
                                        + " was replaced since then, restart a process.");
                    case FAILED ->
                        Finding.failed(
                                MIGRATIONS,
                                name + " failed part of the way.",
                                "Undo what it did, delete its row from flyway_schema_history, and restart a process.");
                    case CHANGED ->
                        Finding.failed(
                                MIGRATIONS,
                                name + " is not the one that was applied, so a process of this release cannot start"
                                        + " work.",
                                "Run the release that made this schema, or start on an empty database and send the"
                                        + " documents again.");
                    case NEWER ->
                        Finding.warning(
                                MIGRATIONS,
                                name + " was applied by a newer release than this API's.",
                                "Finish the upgrade: replace the processes of the older release.");
                });
    }
}
