package dev.lastro.bench.contender;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariDataSource;
import dev.lastro.testing.servers.TestDatabase;
import org.springframework.jdbc.core.JdbcTemplate;

/** A pool of connections to the database that Lastro and its peers all write to. */
public final class Store implements AutoCloseable {

    private static final int CONNECTIONS = 16;

    private final HikariDataSource pool = new HikariDataSource();

    public Store(TestDatabase database) {
        pool.setJdbcUrl(database.jdbcUrl());
        pool.setUsername(database.username());
        pool.setPassword(database.password());
        pool.setMaximumPoolSize(CONNECTIONS);
        // As in Lastro's own sessions.
        pool.setConnectionInitSql("set jit = off; set enable_seqscan = off");
    }

    public JdbcTemplate jdbc() {
        return new JdbcTemplate(pool);
    }

    /** Does now what PostgreSQL would otherwise do in the background, during someone else's turn. */
    public void settle() {
        jdbc().execute("vacuum analyze");
        jdbc().execute("checkpoint");
    }

    public long count(String table) {
        return requireNonNull(jdbc().queryForObject("select count(*) from " + table, Long.class));
    }

    /** Of an expression that gives bytes. */
    public double mebibytes(String size) {
        return requireNonNull(jdbc().queryForObject("select " + size + " / 1048576.0", Double.class));
    }

    @Override
    public void close() {
        pool.close();
    }
}
