package dev.lastro.testing.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class PostgresTest {
    private final Postgres postgres = Servers.shared().postgres();

    @Test
    void aNewDatabaseHasPgvectorAndReadsTextBeyondAscii() throws SQLException {
        var database = postgres.newDatabase();
        execute(database, "CREATE EXTENSION vector");

        assertThat(query(database, "SELECT '[0,3]'::vector <-> '[4,0]'")).isEqualTo("5");
        assertThat(query(database, "SELECT to_tsvector('simple', 'AÇÃO—Órgão')"))
                .isEqualTo("'ação':1 'órgão':2");
    }

    @Test
    void databasesShareNoTables() throws SQLException {
        execute(postgres.newDatabase(), "CREATE TABLE orders (id int)");

        assertThat(query(postgres.newDatabase(), "SELECT to_regclass('orders')"))
                .isNull();
    }

    @Test
    void aWrongPasswordIsRefused() {
        var database = postgres.newDatabase();
        var mistyped = new TestDatabase(database.jdbcUrl(), database.username(), "wrong", database.name());

        assertThatThrownBy(mistyped::connect).hasMessageContaining("password authentication failed");
    }

    @Test
    void aRestartDropsConnectionsAndKeepsThePortAndTheRows() throws SQLException {
        var database = postgres.newDatabase();
        execute(database, "CREATE TABLE orders AS SELECT 7 AS id");

        try (var open = database.connect()) {
            postgres.stop();
            assertThat(open.isValid(0)).isFalse();
            assertThatThrownBy(database::connect).isInstanceOf(SQLException.class);
        } finally {
            postgres.start();
        }

        assertThat(query(database, "SELECT id FROM orders")).isEqualTo("7");
    }

    private static void execute(TestDatabase database, String sql) throws SQLException {
        try (var connection = database.connect();
                var statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private static String query(TestDatabase database, String sql) throws SQLException {
        try (var connection = database.connect();
                var statement = connection.createStatement();
                var rows = statement.executeQuery(sql)) {
            assertThat(rows.next()).isTrue();
            return rows.getString(1);
        }
    }
}
