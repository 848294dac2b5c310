package dev.lastro.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.lastro.cli.ingest.JsonTrees;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** A loopback server with scripted replies, and a CLI pointed at it. */
final class StubServer implements AutoCloseable {

    record Call(String method, String target, String key, String tenant, String body) {

        JsonNode json() {
            return JsonTrees.parse(body);
        }

        List<JsonNode> lines() {
            return body.lines().map(JsonTrees::parse).toList();
        }
    }

    record Reply(int status, String body, Map<String, String> headers) {

        static Reply ok(Object body) {
            return new Reply(200, body.toString(), Map.of());
        }

        static Reply problem(int status, String code, String detail) {
            return new Reply(
                    status,
                    JsonTrees.object().put("code", code).put("detail", detail).toString(),
                    Map.of());
        }
    }

    record Result(int exit, String out, String err) {}

    final List<Call> calls = new CopyOnWriteArrayList<>();
    final Map<String, String> env = new HashMap<>();

    private final HttpServer server;
    private volatile Function<Call, Reply> script = call -> Reply.ok("{}");

    StubServer() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::serve);
        server.start();
        env.put("LASTRO_URL", "http://localhost:" + server.getAddress().getPort() + "/");
        env.put("LASTRO_KEY", "user-key");
        env.put("LASTRO_ADMIN_KEY", "admin-key");
    }

    void answer(Function<Call, Reply> replies) {
        script = replies;
    }

    void answer(String json) {
        answer(call -> Reply.ok(json));
    }

    Result run(String... args) {
        return run(InputStream.nullInputStream(), args);
    }

    Result run(InputStream in, String... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exit = Cli.run(env, in, new PrintWriter(out), new PrintWriter(err), args);
        return new Result(exit, out.toString(), err.toString());
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            Call call = new Call(
                    exchange.getRequestMethod(),
                    exchange.getRequestURI().toString(),
                    exchange.getRequestHeaders().getFirst("Authorization"),
                    exchange.getRequestHeaders().getFirst("Lastro-Tenant"),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            calls.add(call);
            Reply reply = script.apply(call);
            byte[] body = reply.body().getBytes(UTF_8);
            reply.headers().forEach(exchange.getResponseHeaders()::add);
            exchange.sendResponseHeaders(reply.status(), body.length == 0 ? -1 : body.length);
            exchange.getResponseBody().write(body);
        }
    }
}
