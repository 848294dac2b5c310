package dev.lastro.index.database;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.MigrationState;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** What the server and its schema are, read outside the pool so that a failure to connect keeps its reason. */
@Component
public class Schema {

    public record Server(String version, int major, boolean readOnly, String encoding) {}

    /**
     * An extension that the server offers.
     *
     * @param installed null unless it is created in this database
     */
    public record Extension(String available, @Nullable String installed) {}

    public record Migration(String name, State state) {}

    /** How the database's history stands to this release's migrations. */
    public enum State {
        APPLIED,
        PENDING,
        FAILED,
        CHANGED,
        NEWER
    }

    private final Maintenance maintenance;

    Schema(Maintenance maintenance) {
        this.maintenance = maintenance;
    }

    public Server server() {
        return maintenance.session(
                session -> session.sql("""
                select current_setting('server_version') as version,
                       current_setting('server_version_num')::int / 10000 as major,
                       current_setting('transaction_read_only')::boolean as read_only,
                       current_setting('server_encoding') as encoding
                """).query(Server.class).single());
    }

    /** Empty if the server does not have its files. */
    public Optional<Extension> extension(String name) {
        return maintenance.session(
                session -> session.sql("""
                select default_version as available, installed_version as installed
                from pg_available_extensions where name = ?
                """).param(name).query(Extension.class).optional());
    }

    public List<Migration> migrations() {
        return Stream.of(maintenance.flyway().info().all())
                .filter(info -> info.isVersioned() && info.getState() != MigrationState.BASELINE)
                .map(info -> new Migration(info.getScript(), stateOf(info)))
                .toList();
    }

    private static State stateOf(MigrationInfo info) {
        MigrationState state = info.getState();
        if (state.isFailed()) {
            return State.FAILED;
        }
        if (!state.isApplied()) {
            return State.PENDING;
        }
        if (state == MigrationState.FUTURE_SUCCESS) {
            return State.NEWER;
        }
        return state.isResolved() && info.isChecksumMatching() && info.isDescriptionMatching()
                ? State.APPLIED
                : State.CHANGED;
    }
}
