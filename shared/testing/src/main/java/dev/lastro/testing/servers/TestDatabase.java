package dev.lastro.testing.servers;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;

/** A database, and a superuser's way into it. */
public record TestDatabase(String jdbcUrl, String username, String password, String name) {
    public Connection connect() throws SQLException {
        return DriverManager.getConnection(jdbcUrl, username, password);
    }

    public Map<String, String> springProperties() {
        return Map.of(
                "spring.datasource.url", jdbcUrl,
                "spring.datasource.username", username,
                "spring.datasource.password", password);
    }

    /** Another database of the same server. */
    TestDatabase sibling(String siblingName) {
        String server = jdbcUrl.substring(0, jdbcUrl.lastIndexOf('/') + 1);
        return new TestDatabase(server + siblingName, username, password, siblingName);
    }
}
