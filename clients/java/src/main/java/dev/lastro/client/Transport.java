package dev.lastro.client;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.lastro.client.model.ErrorCode;
import dev.lastro.client.model.Page;
import dev.lastro.client.model.Problem;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.json.JsonMapper;

/** Sends calls, retries them, and turns replies into records or exceptions. */
record Transport(
        HttpClient http,
        String url,
        Supplier<Map<String, String>> headers,
        Duration timeout,
        Supplier<RetryBudget> retries,
        Consumer<RawResponse> listener) {
    /** Lenient about what it reads, since a newer server's replies have more fields and more values. */
    static final JsonMapper JSON = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .changeDefaultPropertyInclusion(fields -> fields.withValueInclusion(JsonInclude.Include.NON_NULL))
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .enable(EnumFeature.READ_UNKNOWN_ENUM_VALUES_USING_DEFAULT_VALUE)
            .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .withConfigOverride(
                    List.class, list -> list.setNullHandling(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)))
            // An escaped surrogate reaches the server even when it has lost its pair.
            .disable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
            .build();

    /** Events that are read and await their listener. */
    private static final int READ_AHEAD = 4;

    Transport withHeader(String name, String value) {
        Supplier<Map<String, String>> more = () -> {
            Map<String, String> all = new HashMap<>(headers.get());
            all.put(name, value);
            return all;
        };
        return new Transport(http, url, more, timeout, retries, listener);
    }

    Transport withTimeout(Duration other) {
        return new Transport(http, url, headers, other, retries, listener);
    }

    <T> T call(ApiCall call, Class<T> type) {
        return read(call(call), type);
    }

    <T> List<T> items(ApiCall call, Class<T> type) {
        return page(call, type).items();
    }

    <T> Paged<T> paged(ApiCall call, Class<T> type) {
        return new Paged<>((cursor, limit) -> page(call.with("limit", limit).with("cursor", cursor), type));
    }

    /** Empty if the API says {@code not_found}. An unknown collection is still an error. */
    <T> Optional<T> find(ApiCall call, Class<T> type) {
        try {
            return Optional.of(call(call, type));
        } catch (RequestRefusedException e) {
            if (e.code() == ErrorCode.NOT_FOUND) {
                return Optional.empty();
            }
            throw e;
        }
    }

    RawResponse call(ApiCall call) {
        return call(call, retries.get());
    }

    /** Asks for server-sent events, and tells the listener each one's name and data on this thread. Returns the last. */
    <T> T stream(ApiCall call, BiConsumer<String, String> events, Class<T> type) {
        Transport streaming = withHeader("Accept", EventReader.MEDIA_TYPE);
        return read(retrying(call, retries.get(), () -> streaming.send(call, events)), type);
    }

    RawResponse call(ApiCall call, RetryBudget budget) {
        return retrying(call, budget, () -> send(call));
    }

    /** Never repeated, since the listener may have had some of the lines. */
    void download(ApiCall call, Consumer<String> lines) {
        RawResponse response = send(call, (name, line) -> lines.accept(line));
        if (!response.isSuccess()) {
            throw refusal(response);
        }
    }

    private RawResponse retrying(ApiCall call, RetryBudget budget, Supplier<RawResponse> attempt) {
        while (true) {
            try {
                RawResponse response = attempt.get();
                if (response.isSuccess()) {
                    return response;
                }
                throw refusal(response);
            } catch (LastroException e) {
                if (!isSafeToRetry(call, e) || !budget.awaitRetry(e.retryAfter())) {
                    throw e;
                }
            }
        }
    }

    /** Sends it once. The timeout covers the reply's body too, which the JDK's own does not. */
    RawResponse send(ApiCall call) {
        return send(call, (name, data) -> {});
    }

    private RawResponse send(ApiCall call, BiConsumer<String, String> events) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url + call.target()))
                .method(call.method(), call.body())
                .header("Content-Type", call.contentType());
        headers.get().forEach(request::setHeader);
        BlockingQueue<Optional<Runnable>> arrived = new LinkedBlockingQueue<>();
        Semaphore room = new Semaphore(READ_AHEAD);
        // Not sendAsync, whose reply waits for a thread of the common pool, which the application may keep busy.
        FutureTask<RawResponse> exchange = new FutureTask<>(() -> EventReader.read(
                http.send(request.build(), HttpResponse.BodyHandlers.ofInputStream()), (name, data) -> {
                    room.acquire();
                    arrived.add(Optional.of(() -> events.accept(name, data)));
                }));
        long deadline = System.nanoTime() + timeout.plus(call.extraTime()).toNanos();
        Thread.startVirtualThread(() -> {
            exchange.run();
            arrived.add(Optional.empty());
        });
        try {
            for (Optional<Runnable> event = next(arrived, deadline);
                    event.isPresent();
                    event = next(arrived, deadline)) {
                event.get().run();
                room.release();
            }
            RawResponse response = exchange.get();
            listener.accept(response);
            return response;
        } catch (ExecutionException e) {
            throw new NoReplyException(url, requireNonNullElse(e.getCause(), e));
        } catch (TimeoutException e) {
            throw new NoReplyException(url, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new NoReplyException(url, e);
        } finally {
            exchange.cancel(true);
        }
    }

    private static <T> T next(BlockingQueue<T> queue, long deadline) throws InterruptedException, TimeoutException {
        T next = queue.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        if (next == null) {
            throw new TimeoutException();
        }
        return next;
    }

    <T> T read(RawResponse response, Class<T> type) {
        return parse(response, body -> JSON.readValue(body, type));
    }

    private <T> T parse(RawResponse response, Function<byte[], @Nullable T> parser) {
        try {
            T reply = parser.apply(response.body());
            if (reply == null) {
                throw new UnexpectedReplyException(url, response, null);
            }
            return reply;
        } catch (JacksonException e) {
            throw new UnexpectedReplyException(url, response, e);
        }
    }

    private <T> Page<T> page(ApiCall call, Class<T> type) {
        JavaType page = JSON.getTypeFactory().constructParametricType(Page.class, type);
        return parse(call(call), body -> JSON.<Page<T>>readValue(body, page));
    }

    private LastroException refusal(RawResponse response) {
        Problem problem = read(response, Problem.class);
        return problem.code() == null
                ? new UnexpectedReplyException(url, response, null)
                : new RequestRefusedException(response, problem);
    }

    /** A call whose time ran out is not sent again, or its caller would wait several timeouts. */
    private static boolean isSafeToRetry(ApiCall call, LastroException failure) {
        return failure.isRetryable()
                && switch (failure) {
                    case RequestRefusedException refused -> true;
                    case UnexpectedReplyException fromProxy -> call.repeatable();
                    case NoReplyException lost ->
                        !lost.mayHaveArrived() || (call.repeatable() && !(lost.getCause() instanceof TimeoutException));
                };
    }
}
