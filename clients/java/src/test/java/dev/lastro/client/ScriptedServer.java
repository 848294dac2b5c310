package dev.lastro.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A loopback server that gives its replies in order, and then the last one again. */
final class ScriptedServer implements AutoCloseable {
    final List<String> requests = new CopyOnWriteArrayList<>();

    private final List<HttpHandler> replies = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final HttpServer server;

    ScriptedServer() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(threads);
        server.createContext("/", exchange -> {
            try (exchange) {
                String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
                requests.add((exchange.getRequestMethod() + " " + exchange.getRequestURI() + " " + body).strip());
                replies.get(Math.min(requests.size(), replies.size()) - 1).handle(exchange);
            }
        });
        server.start();
    }

    ScriptedServer then(HttpHandler reply) {
        replies.add(reply);
        return this;
    }

    ScriptedServer then(int status, String body, String... header) {
        return then(exchange -> {
            if (header.length > 0) {
                exchange.getResponseHeaders().add(header[0], header[1]);
            }
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
        });
    }

    LastroClient.Builder client() {
        return LastroClient.builder("http://localhost:" + server.getAddress().getPort(), "key");
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
