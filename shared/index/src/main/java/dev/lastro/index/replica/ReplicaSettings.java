package dev.lastro.index.replica;

import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings under {@code lastro.replicas}.
 *
 * @param urls the JDBC URLs of the primary's streaming replicas, which take its user name and password
 */
@ConfigurationProperties("lastro.replicas")
public record ReplicaSettings(@DefaultValue List<String> urls) {

    private static final int MAX_REPLICAS = 16;

    public ReplicaSettings {
        if (urls.size() > MAX_REPLICAS) {
            throw new IllegalArgumentException("lastro.replicas.urls takes " + MAX_REPLICAS + " replicas at most");
        }
        if (!urls.stream().allMatch(url -> url.startsWith("jdbc:postgresql://"))) {
            throw new IllegalArgumentException(
                    "Each of lastro.replicas.urls must be like jdbc:postgresql://host:5432/database");
        }
    }
}
