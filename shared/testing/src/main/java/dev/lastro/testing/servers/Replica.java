package dev.lastro.testing.servers;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** A streaming replica of a PostgreSQL server, as seen from one of its databases. */
public final class Replica {

    private final TestDatabase database;
    private final Host.Power power;

    Replica(TestDatabase database, Host.Power power) {
        this.database = database;
        this.power = power;
    }

    public TestDatabase database() {
        return database;
    }

    /** It goes on answering, with the state that it has. */
    public void pauseReplay() {
        call("pg_wal_replay_pause");
    }

    public void resumeReplay() {
        call("pg_wal_replay_resume");
    }

    /** Returns when it follows nobody, and takes writes. */
    public void promote() {
        call("pg_promote");
    }

    public void crash() {
        power.crash().run();
    }

    public void start() {
        power.on().run();
    }

    private void call(String function) {
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            statement.execute("SELECT " + function + "()");
        } catch (SQLException e) {
            throw new IllegalStateException(function + " failed", e);
        }
    }
}
