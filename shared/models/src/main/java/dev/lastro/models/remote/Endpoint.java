package dev.lastro.models.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastro.models.ModelException;
import dev.lastro.models.ModelException.Kind;
import dev.lastro.models.ModelSpec;
import java.io.ByteArrayOutputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.InstantSource;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * One route of a provider: JSON in, and JSON or a {@link ModelException} out. No failure has a cause attached, because
 * the messages of parsers and of the HTTP client quote what the provider sent.
 */
public final class Endpoint implements AutoCloseable {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);
    private static final String JSON = "application/json";
    private static final String EVENTS = "text/event-stream";
    private static final int OK = 200;
    private static final int SERVER_ERROR = 500;
    private static final int MAX_ERROR_BYTES = 64 * 1024;

    private final String model;
    private final URI uri;
    private final String apiKey;
    private final Duration longestCall;
    private final InstantSource clock;
    private final HttpClient client;
    private volatile boolean closed;

    public Endpoint(String model, ModelSpec.Provider provider, String route, InstantSource clock) {
        String base = provider.url();
        this.model = model;
        this.uri = URI.create(base.endsWith("/") ? base + route : base + "/" + route);
        this.apiKey = provider.apiKey();
        this.longestCall = provider.timeout();
        this.clock = clock;
        this.client = HttpClient.newBuilder()
                // The offer to upgrade a plain connection to HTTP/2 makes some servers drop the request's body.
                .version(HttpClient.Version.HTTP_1_1)
                // A redirect could take the key and the text to another host.
                .followRedirects(HttpClient.Redirect.NEVER)
                .proxy(new EnvironmentProxy(System.getenv()))
                .connectTimeout(CONNECT_TIMEOUT)
                .build();
    }

    /** Waits for the whole reply for the given time or the model's own timeout, whichever is shorter. */
    public JsonNode post(JsonNode body, Duration timeout, long maxReplyBytes) {
        return parse(send(request(body, JSON), timeout, maxReplyBytes, null));
    }

    /** Hands on each event of the reply as it comes. A server that does not stream gives its whole reply as one. */
    public void stream(JsonNode body, Duration timeout, long maxReplyBytes, Consumer<JsonNode> listener) {
        DataLines events = new DataLines(data -> {
            JsonNode event = parse(data.getBytes(UTF_8));
            if (event.hasNonNull("error")) {
                ProviderError failure = ProviderError.of(model, SERVER_ERROR, data.getBytes(UTF_8));
                throw new ModelException(model, failure.kind(), failure.reason() + " (in mid-reply)");
            }
            listener.accept(event);
        });
        byte[] whole = send(request(body, EVENTS + ", " + JSON), timeout, maxReplyBytes, events);
        if (whole.length > 0) {
            listener.accept(parse(whole));
        }
    }

    /** Returns the body, unless it went to {@code events}. */
    private byte[] send(HttpRequest request, Duration timeout, long maxReplyBytes, @Nullable DataLines events) {
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        HttpResponse<Long> reply =
                exchange(request, timeout.compareTo(longestCall) < 0 ? timeout : longestCall, head -> {
                    if (head.statusCode() != OK) {
                        return new BoundedBody(MAX_ERROR_BYTES, whole::writeBytes);
                    }
                    boolean streamed =
                            head.headers().firstValue("Content-Type").orElse("").startsWith(EVENTS);
                    return new BoundedBody(maxReplyBytes, streamed && events != null ? events : whole::writeBytes);
                });
        if (reply.statusCode() != OK) {
            Duration pause = RetryAfter.in(reply.headers(), clock.instant()).orElse(null);
            ProviderError refusal = ProviderError.of(model, reply.statusCode(), whole.toByteArray());
            throw new ModelException(
                    model, refusal.kind(), refusal.reason() + " (HTTP " + reply.statusCode() + ")", pause);
        }
        if (reply.body() > maxReplyBytes) {
            throw new ModelException(model, Kind.MALFORMED_REPLY, "the reply is over " + maxReplyBytes + " bytes");
        }
        return whole.toByteArray();
    }

    private JsonNode parse(byte[] json) {
        try {
            return JsonMapper.shared().readTree(json);
        } catch (JacksonException e) {
            throw new ModelException(model, Kind.MALFORMED_REPLY, "the reply is not JSON");
        }
    }

    @Override
    public void close() {
        closed = true;
        client.shutdownNow();
    }

    private HttpRequest request(JsonNode body, String accepted) {
        HttpRequest.Builder request = HttpRequest.newBuilder(uri)
                .header("Content-Type", JSON)
                .header("Accept", accepted)
                .POST(HttpRequest.BodyPublishers.ofString(body.toString()));
        if (!apiKey.isEmpty()) {
            request.header("Authorization", "Bearer " + apiKey);
        }
        return request.build();
    }

    /** The client's own request timeout ends with the headers, so the deadline is put on the whole exchange. */
    private HttpResponse<Long> exchange(HttpRequest request, Duration timeout, HttpResponse.BodyHandler<Long> body) {
        Future<HttpResponse<Long>> exchange = client.sendAsync(request, body);
        try {
            return exchange.get(TimeUnit.NANOSECONDS.convert(timeout), TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
            throw new ModelException(model, Kind.TIMEOUT, "no complete reply within " + timeout.toMillis() + " ms");
        } catch (ExecutionException e) {
            throw broken(e.getCause());
        } catch (InterruptedException e) {
            throw ModelException.interrupted(model);
        } finally {
            exchange.cancel(true);
        }
    }

    private ModelException broken(@Nullable Throwable cause) {
        if (cause instanceof ModelException refusal) {
            return refusal;
        }
        if (closed) {
            return new ModelException(model, Kind.BUSY, "the process is stopping");
        }
        if (cause instanceof ConnectException || cause instanceof HttpConnectTimeoutException) {
            return new ModelException(model, Kind.UNREACHABLE, "cannot connect to " + uri.getAuthority());
        }
        if (cause instanceof SSLHandshakeException) {
            return new ModelException(
                    model, Kind.UNREACHABLE, "the TLS handshake with " + uri.getAuthority() + " failed");
        }
        return new ModelException(model, Kind.SERVER_ERROR, "the connection broke before the reply was complete");
    }
}
