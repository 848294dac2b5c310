package dev.lastro.client;

import dev.lastro.client.model.OwnKey;
import dev.lastro.client.model.Readiness;
import dev.lastro.client.model.VerifyReply;
import dev.lastro.client.model.VerifyRequest;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A Lastro API, as one key sees it. It is safe to share between threads; make one, and keep it.
 *
 * <pre>{@code
 * LastroClient lastro = LastroClient.builder("http://localhost:8080", key).build();
 * CollectionClient faq = lastro.collection("default");
 * faq.write(WriteRequest.upsert("returns").text("Returns are free for 30 days.").build());
 * List<Hit> hits = faq.search("how long can I return it?").hits();
 * }</pre>
 *
 * <p>A call that fails throws a {@link LastroException}, after the retries that the builder allows.
 */
public final class LastroClient implements AutoCloseable {
    private final Transport transport;
    private final boolean ownsConnections;

    private LastroClient(Transport transport, boolean ownsConnections) {
        this.transport = transport;
        this.ownsConnections = ownsConnections;
    }

    /**
     * Starts a client.
     *
     * @param url the API's address, with the path under which a proxy serves it, if there is one
     * @throws IllegalArgumentException if that is not an http or https address, or the key cannot be one
     */
    public static Builder builder(String url, String key) {
        return new Builder(url, key.strip());
    }

    /** A client with no key, for the probes, or behind a gateway that adds one. */
    public static Builder builder(String url) {
        return new Builder(url, null);
    }

    /** Documents, search and answers. The collection {@code default} always exists. */
    public CollectionClient collection(String name) {
        return new CollectionClient(transport, name);
    }

    /** The operators' routes, for a key with the role observe or admin. */
    public AdminClient admin() {
        return new AdminClient(transport);
    }

    /** The traces of searches and answers. */
    public TraceClient traces() {
        return new TraceClient(transport);
    }

    /** Checks an answer of your own against its passages, as Lastro checks those that it writes. */
    public VerifyReply verify(String question, List<String> passages, String answer) {
        return transport.call(
                ApiCall.post("/v1/verify", new VerifyRequest(question, passages, answer))
                        .asRepeatable(),
                VerifyReply.class);
    }

    /** What this client's key may do. */
    public OwnKey ownKey() {
        return transport.call(ApiCall.get("/v1/keys/self"), OwnKey.class);
    }

    /** Whether the process answers, and is not stuck. */
    public boolean isAlive() {
        try {
            return transport.send(ApiCall.get("/healthz")).isSuccess();
        } catch (NoReplyException e) {
            return false;
        }
    }

    /** Whether the process can do its work. It is asked once, with no retry. */
    public Readiness readiness() {
        return transport.read(transport.send(ApiCall.get("/ready")), Readiness.class);
    }

    /** A client on the same connections that acts in this tenant. A key for every tenant needs one. */
    public LastroClient inTenant(String tenant) {
        return new LastroClient(transport.withHeader("Lastro-Tenant", ApiCall.encode(tenant)), false);
    }

    /** A client on the same connections whose requests are the first to be shed under overload. */
    public LastroClient withLowPriority() {
        return new LastroClient(transport.withHeader("Lastro-Priority", "low"), false);
    }

    /** A client on the same connections with another timeout. */
    public LastroClient withTimeout(Duration timeout) {
        return new LastroClient(transport.withTimeout(positive(timeout)), false);
    }

    /**
     * Sends a request once, and returns its reply whatever the status. It is for a route that is newer than this client.
     *
     * @param target the path and the query, percent-encoded, such as {@code /v1/status}
     */
    public RawResponse send(String method, String target, byte[] body) {
        // Anything else could change the host that the key is sent to.
        if (!target.startsWith("/")) {
            throw new IllegalArgumentException("The target must start with a slash");
        }
        return transport.send(
                ApiCall.of(method, target, HttpRequest.BodyPublishers.ofByteArray(body), "application/json"));
    }

    /** Closes the connections, unless they are another client's or were given to the builder. */
    @Override
    public void close() {
        if (ownsConnections) {
            transport.http().shutdownNow();
        }
    }

    private static Duration positive(Duration timeout) {
        if (!timeout.isPositive()) {
            throw new IllegalArgumentException("A timeout must be above zero");
        }
        return timeout;
    }

    /** Every setting has a default. */
    public static final class Builder {
        private final String url;
        private final @Nullable String key;
        private Duration connectTimeout = Duration.ofSeconds(10);
        private Duration timeout = Duration.ofMinutes(2);
        private int maxRetries = 3;
        private Duration maxRetryWait = Duration.ofSeconds(30);
        private Supplier<Map<String, String>> headers = Map::of;
        private Consumer<RawResponse> listener = response -> {};
        private @Nullable HttpClient http;

        private Builder(String url, @Nullable String key) {
            this.url = checked(url);
            this.key = key;
            // The JDK's own complaint would quote the key.
            if (key != null && !key.matches("\\p{Print}+")) {
                throw new IllegalArgumentException("The key is empty, or holds a character that no key has");
            }
        }

        /** 10 seconds by default. */
        public Builder connectTimeout(Duration connectTimeout) {
            this.connectTimeout = positive(connectTimeout);
            return this;
        }

        /** For one attempt, to the reply's last byte: 2 minutes by default. A write's wait, and an upload's time, come on top. */
        public Builder timeout(Duration timeout) {
            this.timeout = positive(timeout);
            return this;
        }

        /** How often a call is sent again: 3 times by default, and never with 0. */
        public Builder maxRetries(int maxRetries) {
            this.maxRetries = maxRetries;
            return this;
        }

        /** How long one call may pause between its attempts, in all: 30 seconds by default. A longer {@code Retry-After} ends it. */
        public Builder maxRetryWait(Duration maxRetryWait) {
            this.maxRetryWait = maxRetryWait;
            return this;
        }

        /** Asked before each request, on the caller's thread, for headers such as {@code traceparent}. */
        public Builder headers(Supplier<Map<String, String>> headers) {
            this.headers = headers;
            return this;
        }

        /** Told of each reply as it came, on the caller's thread, for logs or metrics. */
        public Builder listener(Consumer<RawResponse> listener) {
            this.listener = listener;
            return this;
        }

        /** Your own, for a proxy or certificates. Its connect timeout holds, and it is yours to close. */
        public Builder httpClient(HttpClient http) {
            this.http = http;
            return this;
        }

        public LastroClient build() {
            HttpClient connections = http != null
                    ? http
                    : HttpClient.newBuilder()
                            .version(HttpClient.Version.HTTP_1_1)
                            .connectTimeout(connectTimeout)
                            .build();
            int retries = maxRetries;
            Duration retryWait = maxRetryWait;
            Transport transport = new Transport(
                    connections, url, headers, timeout, () -> new RetryBudget(retries, retryWait), listener);
            return new LastroClient(
                    key == null ? transport : transport.withHeader("Authorization", "Bearer " + key), http == null);
        }

        private static String checked(String url) {
            String advice = "The address must be such as https://lastro.example.com, with no login or query";
            try {
                URI uri = new URI(url);
                boolean isHttp = "http".equals(uri.getScheme()) || "https".equals(uri.getScheme());
                boolean isBare = uri.getUserInfo() == null && uri.getQuery() == null && uri.getFragment() == null;
                if (!isHttp || !isBare || uri.getHost() == null || uri.getPort() > Character.MAX_VALUE) {
                    throw new IllegalArgumentException(advice);
                }
                return url.replaceFirst("/+$", "");
            } catch (URISyntaxException e) {
                // Not passed on as the cause: its message quotes the address, which may hold a password.
                throw new IllegalArgumentException(advice);
            }
        }
    }
}
