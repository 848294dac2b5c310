package dev.lastro.testing.servers;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.atomic.AtomicInteger;

/** A PostgreSQL server with pgvector installed. A test that stops it must start it again: the others share it. */
public final class Postgres {
    private final TestDatabase first;
    private final Host.Power power;
    private final AtomicInteger databases = new AtomicInteger();

    Postgres(TestDatabase first, Host.Power power) {
        this.first = first;
        this.power = power;
        // The usual 4,096 rounds of hashing cost a test's JVM more than anything that it does with the connection.
        execute(
                "set the password",
                "SET scram_iterations = 1; ALTER ROLE CURRENT_USER PASSWORD '" + first.password() + "'");
    }

    /** An empty UTF-8 database, in which the {@code vector} extension can be created. */
    public TestDatabase newDatabase() {
        return database("test_" + databases.incrementAndGet());
    }

    /** The database of this name, which is created empty if there is none. */
    public TestDatabase database(String name) {
        try (Connection connection = first.connect();
                PreparedStatement query = connection.prepareStatement("SELECT FROM pg_database WHERE datname = ?")) {
            query.setString(1, name);
            if (!query.executeQuery().next()) {
                execute("create the database " + name, "CREATE DATABASE " + name);
            }
            return first.sibling(name);
        } catch (SQLException e) {
            throw new IllegalStateException("Could not look for the database " + name, e);
        }
    }

    /** A fast shutdown: open transactions are rolled back and connections are closed. */
    public void stop() {
        power.off().run();
    }

    /** Ends the server with nothing written out, so that it has to recover from its log. */
    public void crash() {
        power.crash().run();
    }

    /** Returns when the server accepts connections, on the same port and with the same data. */
    public void start() {
        power.on().run();
    }

    private void execute(String purpose, String sql) {
        try (Connection connection = first.connect();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException("Could not " + purpose, e);
        }
    }
}
