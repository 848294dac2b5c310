package dev.lastro.index.database;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.springframework.boot.jdbc.autoconfigure.JdbcConnectionDetails;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.jdbc.CannotGetJdbcConnectionException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.stereotype.Component;

/** Connections outside the pool and its timeouts, for work that takes as long as the data is large. */
@Component
public class Maintenance implements AutoCloseable {

    private static final int PING_TIMEOUT_SECONDS = 2;

    /** A managed server keeps its extensions in a schema of their own, which a role's search path may lack. */
    public static final String FIND_EXTENSIONS = """
            select set_config('search_path', concat_ws(', ', nullif(current_setting('search_path'), ''),
                                                       string_agg(distinct extnamespace::regnamespace::text, ', ')), false)
            from pg_extension where extname in ('vector', 'btree_gin')
            """;

    /** A managed server often gives a role timeouts, which would cancel an index build each time that it was tried. */
    private static final String LIFT_TIMEOUTS = """
            select set_config(name, '0', false) from pg_settings
            where name in ('statement_timeout', 'transaction_timeout', 'lock_timeout', 'idle_in_transaction_session_timeout')
            """;

    private final JdbcConnectionDetails server;
    private final SingleConnectionDataSource pings;

    public Maintenance(JdbcConnectionDetails server) {
        this.server = server;
        this.pings = configure(new SingleConnectionDataSource());
    }

    /** Brings the schema up to date. Processes take turns, since Flyway decides on a baseline before it takes its own lock. */
    public void migrate() {
        session(session -> {
            session.sql("select pg_advisory_lock(hashtextextended('lastro.migration', 0))")
                    .query()
                    .listOfRows();
            return flyway().migrate();
        });
    }

    Flyway flyway() {
        return Flyway.configure()
                .dataSource(unhurried())
                // The schema may hold tables that are not Lastro's.
                .baselineOnMigrate(true)
                .baselineVersion("0")
                .load();
    }

    /** Throws unless the server answers. It has a connection of its own, so that a busy pool is not taken for an outage. */
    public void ping() {
        try {
            if (pings.getConnection().isValid(PING_TIMEOUT_SECONDS)) {
                return;
            }
            throw new SQLException("The connection was lost");
        } catch (SQLException e) {
            pings.resetConnection();
            throw new DataAccessResourceFailureException("PostgreSQL does not answer", e);
        }
    }

    @Override
    public void close() {
        pings.close();
    }

    /** Runs the work on one connection in auto-commit. Its settings and advisory locks end with it. */
    public <T> T session(Function<JdbcClient, T> work) {
        try (Connection connection = unhurried().getConnection()) {
            return work.apply(JdbcClient.create(new SingleConnectionDataSource(connection, /* suppressClose= */ true)));
        } catch (SQLException e) {
            throw new CannotGetJdbcConnectionException("PostgreSQL cannot be reached: " + e.getMessage(), e);
        }
    }

    /** Runs the work in a session that holds these advisory locks. False if another session has one of them. */
    public boolean exclusively(int lockSpace, List<Integer> locks, Consumer<JdbcClient> work) {
        return session(session -> {
            boolean mine = locks.stream()
                    .allMatch(lock -> session.sql("select pg_try_advisory_lock(?, ?)")
                            .params(lockSpace, lock)
                            .query(Boolean.class)
                            .single());
            if (mine) {
                work.accept(session);
            }
            return mine;
        });
    }

    private DataSource unhurried() {
        return new DelegatingDataSource(configure(new DriverManagerDataSource())) {
            @Override
            public Connection getConnection() throws SQLException {
                Connection connection = super.getConnection();
                try (Statement setup = connection.createStatement()) {
                    setup.execute(LIFT_TIMEOUTS + ";" + FIND_EXTENSIONS);
                    return connection;
                } catch (SQLException e) {
                    connection.close();
                    throw e;
                }
            }
        };
    }

    private <D extends DriverManagerDataSource> D configure(D dataSource) {
        Properties properties = new Properties();
        properties.setProperty("loginTimeout", "5");
        properties.setProperty("tcpKeepAlive", "true");
        properties.setProperty("ApplicationName", "lastro-maintenance");
        dataSource.setUrl(server.getJdbcUrl());
        dataSource.setUsername(server.getUsername());
        dataSource.setPassword(server.getPassword());
        dataSource.setConnectionProperties(properties);
        return dataSource;
    }
}
