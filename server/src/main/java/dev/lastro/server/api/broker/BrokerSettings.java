package dev.lastro.server.api.broker;

import java.net.URI;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * The settings under {@code lastro.broker}.
 *
 * @param managementUrl the address of RabbitMQ's management plugin; without it, policies and bindings are not checked
 */
@ConfigurationProperties("lastro.broker")
public record BrokerSettings(@Nullable URI managementUrl) {

    public BrokerSettings {
        if (managementUrl != null && !isBare(managementUrl)) {
            throw new IllegalArgumentException("lastro.broker.management-url must be an address such as"
                    + " http://broker:15672, with no login or query; the login is that of spring.rabbitmq");
        }
    }

    private static boolean isBare(URI url) {
        boolean isHttp = "http".equals(url.getScheme()) || "https".equals(url.getScheme());
        return isHttp && url.getHost() != null && url.getUserInfo() == null && url.getQuery() == null;
    }
}
