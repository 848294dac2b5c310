package dev.lastro.bench.chaos.limits;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.MessageProperties;
import dev.lastro.bench.rig.BrokerLogin;
import dev.lastro.bench.rig.ServerProcess;
import dev.lastro.bench.rig.Waiting;
import dev.lastro.client.LastroClient;
import dev.lastro.client.RawResponse;
import dev.lastro.protocol.Lane;
import dev.lastro.protocol.Topology;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Sends one input in a tenant that holds nothing else, and says in a few words what came of it. */
record InputSender(LastroClient api, String tenant, BrokerLogin broker, ServerProcess worker, List<String> groups) {

    static final String COLLECTION = "limits";
    static final String PATH = "/v1/collections/" + COLLECTION;

    /** Every document ends in it. */
    static final String LAST_WORD = "walrus";

    /** Of a write, that it was indexed and its last word found; of a search, that it found that word. */
    static final String SERVED = "served";

    private static final Duration TIMEOUT = Duration.ofMinutes(30);
    private static final int UNAVAILABLE = 503;

    InputSender(LastroClient api, String tenant, BrokerLogin broker, ServerProcess worker) {
        this(api, tenant, broker, worker, List.of());
    }

    static ObjectNode searchFor(String query) {
        return JsonNodeFactory.instance.objectNode().put("query", query);
    }

    InputSender inTenant(String other) {
        return new InputSender(api, other, broker, worker, groups);
    }

    /** One that looks for what it wrote as a member of these groups. */
    InputSender inGroups(List<String> others) {
        return new InputSender(api, tenant, broker, worker, others);
    }

    String write(String method, String path, String body, int documents) {
        return write(method, path, body.getBytes(UTF_8), documents);
    }

    String write(String method, String path, byte[] body, int documents) {
        return outcome(sendWithRetries(method, path, body), reply -> finalStateOf(documents));
    }

    /** Goes round the producer library, which would refuse what is too large. */
    String publish(String message) {
        try (Connection connection = broker.factory().newConnection(broker.addresses());
                Channel channel = connection.createChannel()) {
            channel.confirmSelect();
            channel.basicPublish(
                    Topology.EXCHANGE,
                    Lane.BULK.routingKey(),
                    MessageProperties.PERSISTENT_BASIC,
                    message.getBytes(UTF_8));
            channel.waitForConfirmsOrDie(TIMEOUT.toMillis());
        } catch (IOException | TimeoutException e) {
            throw new IllegalStateException("The broker did not take the message", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while publishing", e);
        }
        return finalStateOf(1);
    }

    String search(String request) {
        return outcome(sendWithRetries("POST", "/search", request.getBytes(UTF_8)), InputSender::lastWordIn);
    }

    String post(String path, ObjectNode request) {
        return outcome(sendWithRetries("POST", path, request.toString().getBytes(UTF_8)), reply -> SERVED);
    }

    private String finalStateOf(int documents) {
        Waiting.until(documents + " documents to be indexed or to fail", TIMEOUT, () -> {
            if (!worker.isAlive()) {
                throw new IllegalStateException("The worker died");
            }
            List<JsonNode> states = states();
            return states.size() == documents && states.stream().noneMatch(state -> is(state, "queued"));
        });
        String failures = states().stream()
                .filter(state -> !is(state, "indexed"))
                .map(state -> "dead letter " + state.at("/error/code").asString())
                .collect(joining(", "));
        return failures.isEmpty() ? searchForLastWord() : failures;
    }

    private String searchForLastWord() {
        ObjectNode request = searchFor(LAST_WORD).put("mode", "keyword");
        groups.forEach(request.putArray("groups")::add);
        return search(request.toString());
    }

    private List<JsonNode> states() {
        return json(sendWithRetries("GET", "/documents?limit=1000", new byte[0]))
                .required("items")
                .valueStream()
                .toList();
    }

    /** A slow machine may miss a confirm's or a search's deadline, which says nothing about a limit. */
    private RawResponse sendWithRetries(String method, String path, byte[] body) {
        AtomicReference<@Nullable RawResponse> last = new AtomicReference<>();
        Waiting.until("a reply other than to try again", Duration.ofMinutes(5), () -> {
            RawResponse reply = api.inTenant(tenant).withTimeout(TIMEOUT).send(method, PATH + path, body);
            last.set(reply);
            return reply.status() != UNAVAILABLE && !reply.text().contains("\"retry_after\"");
        });
        RawResponse reply = requireNonNull(last.get());
        if (reply.text().contains("\"refused\"")) {
            throw new IllegalStateException("A line was refused: " + json(reply).findValue("error"));
        }
        return reply;
    }

    private static boolean is(JsonNode document, String state) {
        return document.path("state").asString().equals(state);
    }

    private static String lastWordIn(RawResponse reply) {
        boolean found = json(reply)
                .path("hits")
                .valueStream()
                .anyMatch(hit -> hit.path("text").asString().endsWith(LAST_WORD));
        return found ? SERVED : "not found";
    }

    /** A refusal reads as its status and code. */
    private static String outcome(RawResponse reply, Function<RawResponse, String> ifAccepted) {
        return reply.isSuccess()
                ? ifAccepted.apply(reply)
                : reply.status() + " " + json(reply).path("code").asString();
    }

    private static JsonNode json(RawResponse reply) {
        return JsonMapper.shared().readTree(reply.body());
    }
}
