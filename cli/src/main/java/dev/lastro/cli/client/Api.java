package dev.lastro.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.channels.UnresolvedAddressException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** The server at {@code LASTRO_URL}, as one key sees it. */
public final class Api implements AutoCloseable {

    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);

    /** Well above the longest wait that a command asks the server for. */
    private static final Duration REPLY_TIMEOUT = Duration.ofMinutes(2);

    /** Enough for the largest file at about half a megabit a second. */
    private static final Duration UPLOAD_TIMEOUT = Duration.ofMinutes(30);

    private static final Pattern KEY = Pattern.compile("\\p{Print}+");
    private static final int FIRST_UNSUCCESSFUL_STATUS = 300;

    private final String url;
    private final String keyName;
    private final String key;
    private final @Nullable String tenant;
    private final HttpClient http;

    /** @param keyName the environment variable that holds the key */
    public Api(Map<String, String> env, String keyName, @Nullable String tenant) {
        this.url = checkedUrl(required(env, "LASTRO_URL", "the server's address"));
        this.keyName = keyName;
        this.key = required(env, keyName, "a key");
        this.tenant = tenant;
        if (!KEY.matcher(key).matches()) {
            throw CliException.misuse(keyName + " holds a character that no key has. Copy the key again.");
        }
        http = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(CONNECT_TIMEOUT)
                .build();
    }

    /** The reply's JSON, or an empty object for a reply without a body. */
    public JsonNode call(Request request) {
        return json(download(request));
    }

    /** As {@link #call(Request)}, for a command that must not wait longer. */
    public JsonNode call(Request request, Duration timeout) {
        return json(send(HttpRequest.newBuilder(build(request), (name, value) -> true)
                .timeout(timeout)
                .build()));
    }

    /** Streams the file as the request's body. */
    public JsonNode upload(Request request, Path file) throws FileNotFoundException {
        return json(send(HttpRequest.newBuilder(build(request), (name, value) -> true)
                .timeout(UPLOAD_TIMEOUT)
                .method(request.method(), HttpRequest.BodyPublishers.ofFile(file))
                .build()));
    }

    private JsonNode json(byte[] reply) {
        try {
            return reply.length == 0 ? JsonTrees.object() : JsonTrees.parse(new String(reply, UTF_8));
        } catch (JacksonException e) {
            throw new CliException("The reply from " + url + " is not JSON. Check that LASTRO_URL names a Lastro API.");
        }
    }

    public byte[] download(Request request) {
        return send(build(request));
    }

    private byte[] send(HttpRequest request) {
        try {
            HttpResponse<byte[]> response = http.send(request, HttpResponse.BodyHandlers.ofByteArray());
            if (response.statusCode() >= FIRST_UNSUCCESSFUL_STATUS) {
                throw ProblemReader.explain(response, keyName);
            }
            return response.body();
        } catch (IOException e) {
            throw new ApiException(
                    "No answer from " + url + ": " + describe(e)
                            + ". Check LASTRO_URL, or start a local server with ./lastro up.",
                    ApiException.NO_ANSWER,
                    /* code= */ "",
                    Duration.ZERO);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CliException("Interrupted while waiting for " + url);
        }
    }

    @Override
    public void close() {
        http.shutdownNow();
    }

    private HttpRequest build(Request request) {
        HttpRequest.Builder builder = HttpRequest.newBuilder(URI.create(url + request.target()))
                .timeout(REPLY_TIMEOUT)
                .header("Authorization", "Bearer " + key);
        if (tenant != null) {
            builder.header("Lastro-Tenant", Request.encode(tenant));
        }
        byte[] body = request.body();
        if (body == null) {
            return builder.method(request.method(), HttpRequest.BodyPublishers.noBody())
                    .build();
        }
        return builder.header("Content-Type", request.contentType())
                .method(request.method(), HttpRequest.BodyPublishers.ofByteArray(body))
                .build();
    }

    /** The HTTP client gives a failure to connect no message. */
    private static String describe(IOException failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof UnresolvedAddressException) {
                return "the host is unknown";
            }
        }
        return requireNonNullElse(
                failure.getMessage(), failure instanceof ConnectException ? "cannot connect" : failure.toString());
    }

    private static String required(Map<String, String> env, String name, String meaning) {
        String value = env.getOrDefault(name, "").strip();
        if (value.isEmpty()) {
            throw CliException.misuse(
                    name + " is not set. Set it to " + meaning + ", or start a local server with ./lastro up.");
        }
        return value;
    }

    private static String checkedUrl(String url) {
        String advice = "LASTRO_URL must be an address such as https://lastro.example.com, with no login or query.";
        try {
            URI uri = new URI(url);
            boolean isHttp = "http".equals(uri.getScheme()) || "https".equals(uri.getScheme());
            boolean isBare = uri.getUserInfo() == null && uri.getQuery() == null && uri.getFragment() == null;
            if (!isHttp || !isBare || uri.getHost() == null || uri.getPort() > Character.MAX_VALUE) {
                throw CliException.misuse(advice);
            }
            return url.replaceFirst("/+$", "");
        } catch (URISyntaxException e) {
            throw CliException.misuse(advice);
        }
    }
}
