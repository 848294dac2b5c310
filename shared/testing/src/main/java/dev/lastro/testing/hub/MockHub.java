package dev.lastro.testing.hub;

import static java.util.Objects.requireNonNull;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import tools.jackson.databind.json.JsonMapper;

/** A model hub on loopback, with one repository. Like the real one, it sends each download on to another host name. */
public final class MockHub implements AutoCloseable {

    public static final String REPOSITORY = "acme/model";

    /** One request for a file's bytes. */
    public record Download(String file, long offset, boolean hadToken) {}

    private final HttpServer server;
    private final Map<String, byte[]> files;
    private final List<Download> downloads = new CopyOnWriteArrayList<>();
    private volatile UnaryOperator<byte[]> fault = bytes -> bytes;

    public MockHub(Map<String, byte[]> files) throws IOException {
        this.files = files;
        this.server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(Thread::startVirtualThread);
        server.createContext("/api/models/" + REPOSITORY + "/tree/", this::list);
        server.createContext("/" + REPOSITORY + "/resolve/", this::redirect);
        server.createContext("/storage/", this::send);
        server.start();
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    public List<Download> downloads() {
        return downloads;
    }

    /** Passes the bytes of each download through this. It may change them, cut them short or wait. */
    public void tamper(UnaryOperator<byte[]> withBytes) {
        fault = withBytes;
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void list(HttpExchange exchange) throws IOException {
        reply(
                exchange,
                HttpURLConnection.HTTP_OK,
                JsonMapper.shared()
                        .writeValueAsBytes(files.entrySet().stream()
                                .map(file -> Map.of(
                                        "path",
                                        file.getKey(),
                                        "size",
                                        file.getValue().length,
                                        "lfs",
                                        Map.of("oid", sha256(file.getValue()))))
                                .toList()));
    }

    private void redirect(HttpExchange exchange) throws IOException {
        String file = exchange.getRequestURI().getPath().replaceFirst(".*/resolve/[^/]+/", "");
        exchange.getResponseHeaders().set("Location", url().replace("127.0.0.1", "localhost") + "/storage/" + file);
        reply(exchange, HttpURLConnection.HTTP_MOVED_TEMP, new byte[0]);
    }

    private void send(HttpExchange exchange) throws IOException {
        String file = exchange.getRequestURI().getPath().replaceFirst("/storage/", "");
        String range = exchange.getRequestHeaders().getFirst("Range");
        int offset = range == null ? 0 : Integer.parseInt(range.replaceAll("\\D", ""));
        downloads.add(new Download(file, offset, exchange.getRequestHeaders().containsKey("Authorization")));
        byte[] whole = requireNonNull(files.get(file));
        reply(
                exchange,
                range == null ? HttpURLConnection.HTTP_OK : HttpURLConnection.HTTP_PARTIAL,
                fault.apply(Arrays.copyOfRange(whole, offset, whole.length)));
    }

    private static void reply(HttpExchange exchange, int status, byte[] body) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body);
        }
    }

    private static String sha256(byte[] bytes) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
    }
}
