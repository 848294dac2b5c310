package dev.lastro.testing.provider;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Answers on every route as the faults of the moment say. */
final class Responder implements HttpHandler {
    static final String EMBEDDINGS = "/v1/embeddings";
    static final String CHAT = "/v1/chat/completions";
    static final String RERANK = "/v1/rerank";

    private static final int OK = 200;
    private static final int DEFAULT_DIMENSIONS = 64;

    private static final int POLL_MILLIS = 50;

    final AtomicInteger abandonedStreams = new AtomicInteger();
    final CallLog log = new CallLog();
    volatile Faults faults = new Faults();
    volatile int dimensions = DEFAULT_DIMENSIONS;
    volatile Function<Call, ChatReply> chat = call -> ChatReply.refusing();
    volatile Ranking ranking = new Ranking(passage -> 0);

    volatile @Nullable Function<String, float[]> embedder;

    Function<String, float[]> model() {
        return requireNonNullElse(embedder, new BagOfWords(dimensions, faults.anotherModel ? 1 : 0)::vector);
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            JsonNode request =
                    JsonMapper.shared().readTree(exchange.getRequestBody().readAllBytes());
            CallLog.Entry entry =
                    log.begin(request, exchange.getRequestHeaders().getFirst("Authorization"));
            Call call = entry.call();
            Optional<ProviderFault> failure;
            int status = 0;
            try {
                Thread.sleep(faults.delay);
                if (String.join(" ", call.inputs()).contains(faults.hangMarker)) {
                    faults.hang.await();
                }
                failure = faults.failureFor(call);
                status = failure.map(ProviderFault::status).orElse(OK);
            } finally {
                // Before the reply leaves, or the client's next call could be seen to overlap this one.
                log.end(entry, status);
            }
            if (failure.isPresent()) {
                failure.get().headers().forEach(exchange.getResponseHeaders()::set);
                send(exchange, status, failure.get().bodyFor(call), MalformedReply.NONE);
            } else if (request.path("stream").asBoolean(false)) {
                stream(exchange, chat.apply(call).chunksFor(call));
            } else {
                MalformedReply mangling = faults.mangling;
                send(
                        exchange,
                        status,
                        mangling.apply(reply(exchange.getHttpContext().getPath(), call)),
                        mangling);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void stream(HttpExchange exchange, List<ObjectNode> chunks) throws IOException, InterruptedException {
        Faults now = faults;
        exchange.getResponseHeaders().set("Content-Type", "text/event-stream");
        exchange.sendResponseHeaders(OK, 0);
        OutputStream out = exchange.getResponseBody();
        try {
            for (ObjectNode chunk : chunks) {
                while (now.pauseAt != null
                        && chunk.toString().contains(now.pauseAt)
                        && !now.pause.await(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                    write(out, ": paused");
                }
                write(out, "data: " + chunk);
            }
            write(out, "data: [DONE]");
        } catch (IOException e) {
            abandonedStreams.incrementAndGet();
        }
    }

    private static void write(OutputStream out, String event) throws IOException {
        out.write((event + "\n\n").getBytes(UTF_8));
        out.flush();
    }

    private ObjectNode reply(String route, Call call) {
        return switch (route) {
            case CHAT -> chat.apply(call).to(call);
            case RERANK -> ranking.reply(call);
            default -> BagOfWords.reply(call, model());
        };
    }

    private void send(HttpExchange exchange, int status, String body, MalformedReply mangling)
            throws IOException, InterruptedException {
        byte[] bytes = body.getBytes(UTF_8);
        int half = bytes.length / 2;
        exchange.getResponseHeaders().putIfAbsent("Content-Type", List.of("application/json"));
        exchange.sendResponseHeaders(status, bytes.length);
        OutputStream out = exchange.getResponseBody();
        out.write(bytes, 0, half);
        out.flush();
        if (mangling == MalformedReply.BROKEN_BODY) {
            throw new IOException("The mock provider was told to break the connection.");
        }
        if (mangling == MalformedReply.STALLED_BODY) {
            faults.stall.await();
        }
        out.write(bytes, half, bytes.length - half);
    }
}
