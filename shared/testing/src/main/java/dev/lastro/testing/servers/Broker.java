package dev.lastro.testing.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** A RabbitMQ node. A test that stops it or raises an alarm must undo that: the others share it. */
public final class Broker {
    private static final Duration MANAGEMENT_TIMEOUT = Duration.ofMinutes(1);
    private static final int CREATED = 201;
    private static final int NO_CONTENT = 204;

    private final VirtualHost first;
    private final String managementUrl;
    private final Host.Power power;
    private final Function<List<String>, String> rabbitmqctl;
    private final AtomicInteger virtualHosts = new AtomicInteger();

    Broker(VirtualHost first, String managementUrl, Host.Power power, Function<List<String>, String> rabbitmqctl) {
        this.first = first;
        this.managementUrl = managementUrl;
        this.power = power;
        this.rabbitmqctl = rabbitmqctl;
    }

    /** An empty virtual host. */
    public VirtualHost newVirtualHost() {
        VirtualHost virtualHost = first.sibling("test_" + virtualHosts.incrementAndGet());
        // The management API gives the creator every permission, and spares the second that rabbitmqctl takes to start.
        manage("PUT", "/api/vhosts/" + virtualHost.name(), "{}");
        return virtualHost;
    }

    /** A clean shutdown, which closes every connection. */
    public void stop() {
        power.off().run();
    }

    /** Ends the node with no word to its clients or its peers. */
    public void crash() {
        power.crash().run();
    }

    /** Returns when the broker accepts connections, on the same port and with the same data. */
    public void start() {
        power.on().run();
    }

    /** Runs {@code rabbitmqctl} and returns what it printed, or throws if it failed. */
    public String ctl(String... rabbitmqctlArgs) {
        return rabbitmqctl.apply(List.of(rabbitmqctlArgs));
    }

    /** The address of the management plugin, with no path. */
    public String managementUrl() {
        return managementUrl;
    }

    VirtualHost firstVirtualHost() {
        return first;
    }

    /** Changes something through the management API, or throws. */
    public void manage(String method, String path, String json) {
        byte[] login = (first.username() + ":" + first.password()).getBytes(UTF_8);
        HttpRequest request = HttpRequest.newBuilder(URI.create(managementUrl + path))
                .header("Authorization", "Basic " + Base64.getEncoder().encodeToString(login))
                .header("Content-Type", "application/json")
                .version(HttpClient.Version.HTTP_1_1)
                .timeout(MANAGEMENT_TIMEOUT)
                .method(method, HttpRequest.BodyPublishers.ofString(json))
                .build();
        try (HttpClient http = HttpClient.newHttpClient()) {
            HttpResponse<String> reply = http.send(request, HttpResponse.BodyHandlers.ofString());
            if (reply.statusCode() != CREATED && reply.statusCode() != NO_CONTENT) {
                throw new IllegalStateException(
                        "%s %s gave %d: %s".formatted(method, path, reply.statusCode(), reply.body()));
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Could not reach the broker at " + managementUrl, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted during " + method + " " + path, e);
        }
    }
}
