package dev.lastro.server.api.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.amqp.autoconfigure.RabbitConnectionDetails;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads RabbitMQ's management API, which alone shows policies and bindings. */
@Component
public class ManagementApi {

    /** The message says why the API could not be read. */
    public static final class UnreadableException extends RuntimeException {
        public UnreadableException(String reason) {
            super(reason);
        }
    }

    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(3);
    private static final Duration REPLY_TIMEOUT = Duration.ofMinutes(2);

    private final @Nullable URI url;
    private final RabbitConnectionDetails login;

    public ManagementApi(BrokerSettings settings, RabbitConnectionDetails login) {
        this.url = settings.managementUrl();
        this.login = login;
    }

    public String virtualHost() {
        return requireNonNullElse(login.getVirtualHost(), "/");
    }

    /** With statistics, the reply would give the policy as it was some seconds ago. */
    public JsonNode queue(String name) {
        return get("queues", name, "?disable_stats=true");
    }

    public JsonNode exchange(String name) {
        return get("exchanges", name, "");
    }

    public JsonNode bindingsOf(String exchange) {
        return get("exchanges", exchange, "/bindings/source");
    }

    public JsonNode policy(String name) {
        return get("policies", name, "");
    }

    /** Whether a node is short of memory or disk, and so blocks every publisher. */
    boolean hasAlarm() {
        return send(address("health/checks/alarms")).statusCode() == HttpURLConnection.HTTP_UNAVAILABLE;
    }

    private String address(String path) {
        if (url == null) {
            throw new UnreadableException("lastro.broker.management-url is not set");
        }
        return url.toString().replaceFirst("/+$", "") + "/api/" + path;
    }

    private JsonNode get(String kind, String name, String rest) {
        String address = address(kind + "/" + segment(virtualHost()) + "/" + segment(name) + rest);
        HttpResponse<String> reply = send(address);
        if (reply.statusCode() != HttpURLConnection.HTTP_OK) {
            throw new UnreadableException(address + " gave HTTP " + reply.statusCode());
        }
        try {
            return JsonMapper.shared().readTree(reply.body());
        } catch (JacksonException e) {
            throw new UnreadableException(address + " did not give JSON");
        }
    }

    private static String segment(String name) {
        return URLEncoder.encode(name, UTF_8).replace("+", "%20");
    }

    private HttpResponse<String> send(String address) {
        String userAndPassword =
                requireNonNullElse(login.getUsername(), "") + ":" + requireNonNullElse(login.getPassword(), "");
        String credentials = Base64.getEncoder().encodeToString(userAndPassword.getBytes(UTF_8));
        HttpRequest request = HttpRequest.newBuilder(URI.create(address))
                .version(HttpClient.Version.HTTP_1_1)
                .timeout(REPLY_TIMEOUT)
                .header("Authorization", "Basic " + credentials)
                .build();
        try (HttpClient http =
                HttpClient.newBuilder().connectTimeout(CONNECT_TIMEOUT).build()) {
            return http.send(request, HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            throw new UnreadableException(url + " did not answer (" + e + ")");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UnreadableException(url + " did not answer in time");
        }
    }
}
