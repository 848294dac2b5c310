package dev.lastro.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import dev.lastro.client.model.DocumentStatus;
import dev.lastro.client.model.ErrorCode;
import dev.lastro.client.model.KeyRequest;
import dev.lastro.client.model.Receipt;
import dev.lastro.client.model.Role;
import dev.lastro.client.model.WriteOptions;
import dev.lastro.client.model.WriteRequest;
import java.io.IOException;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What no real server does on demand. The server's own tests call every route through this client. */
class LastroClientTest {
    private static final String OVERLOADED =
            "{\"code\": \"overloaded\", \"detail\": \"Too busy\", \"trace_id\": \"t1\"}";

    private final ScriptedServer server;

    LastroClientTest() throws IOException {
        server = new ScriptedServer();
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void aRefusalIsRetriedNoSoonerThanTheServerAsked() {
        server.then(503, OVERLOADED, "Retry-After", "1").then(200, "{\"generation\": 7}");
        long began = System.nanoTime();
        assertThat(collection().search("x").generation()).isEqualTo(7);
        assertThat(Duration.ofNanos(System.nanoTime() - began)).isGreaterThanOrEqualTo(Duration.ofSeconds(1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"600", "Fri, 31 Dec 2100 23:59:59 GMT"})
    void aWaitBeyondTheBudgetIsLeftToTheCaller(String retryAfter) {
        server.then(503, OVERLOADED, "Retry-After", retryAfter);
        assertThatExceptionOfType(RequestRefusedException.class)
                .isThrownBy(() -> collection().search("x"))
                .withMessage("Too busy (overloaded)")
                .satisfies(refused -> {
                    assertThat(refused.code()).isEqualTo(ErrorCode.OVERLOADED);
                    assertThat(refused.retryAfter()).isGreaterThanOrEqualTo(Duration.ofMinutes(10));
                    assertThat(refused.problem().traceId()).isEqualTo("t1");
                });
        assertThat(server.requests).hasSize(1);
    }

    @Test
    void retriesEndAndAWrongRequestGetsNone() {
        server.then(400, "{\"code\": \"from_the_future\"}").then(503, OVERLOADED);
        assertThatExceptionOfType(RequestRefusedException.class)
                .isThrownBy(() -> collection().search("x"))
                .matches(refused -> refused.code() == ErrorCode.UNKNOWN);
        assertThat(server.requests).hasSize(1);
        assertThatThrownBy(() -> server.client().maxRetries(2).build().admin().status())
                .isInstanceOf(RequestRefusedException.class);
        assertThat(server.requests).hasSize(1 + 3);
    }

    @Test
    void aLostReplyIsRetriedOnlyIfRepeatingIsHarmless() {
        server.then(HttpExchange::close).then(502, "<html>").then(200, "{}").then(HttpExchange::close);
        assertThat(collection().search("x").hits()).isEmpty();
        assertThatExceptionOfType(NoReplyException.class)
                .isThrownBy(() -> server.client().build().admin().createKey(KeyRequest.of("t", Role.READ)))
                .matches(NoReplyException::mayHaveArrived);
        assertThat(server.requests)
                .filteredOn(request -> request.contains("/v1/keys"))
                .hasSize(1);
    }

    @Test
    void theTimeoutCoversABodyThatStalls() {
        server.then(exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().flush();
            while (!Thread.currentThread().isInterrupted()) {
                LockSupport.park();
            }
        });
        assertThatThrownBy(() -> server.client()
                        .timeout(Duration.ofMillis(500))
                        .build()
                        .admin()
                        .status())
                .isInstanceOf(NoReplyException.class)
                .hasMessageContaining("the time ran out");
    }

    @Test
    void aNewerServersFieldsAndValuesAreTakenAndAForeignPageIsNot() {
        server.then(200, "{\"id\": \"a\", \"outcome\": \"teleported\", \"new\": [1]}")
                .then(200, "<html>");
        assertThat(collection().write(WriteRequest.delete("a")).outcome()).isEqualTo(Receipt.WriteStatus.UNKNOWN);
        assertThatThrownBy(() -> collection().search("x")).isInstanceOf(UnexpectedReplyException.class);
    }

    @Test
    void aBatchSendsItsRefusedLinesAgainButNeverPastALaterWriteOfTheirDocument() {
        server.then(200, """
     {"results": [{"id": "a", "outcome": "refused", "retry_after": 0}, {"id": "b", "outcome": "refused", "retry_after": 0},
                  {"id": "a", "outcome": "queued"}, {"id": "c", "outcome": "refused"}]}""").then(200, "{\"results\": [{\"line\": 1, \"id\": \"b\", \"outcome\": \"queued\"}]}");
        List<Receipt> receipts = collection()
                .writeAll(
                        Stream.of("a", "b", "a", "c").map(WriteRequest::delete).toList(), WriteOptions.DEFAULT);
        assertThat(receipts)
                .extracting(receipt -> receipt.outcome().label())
                .containsExactly("refused", "queued", "queued", "refused");
        assertThat(receipts.get(1).line()).isEqualTo(2);
        assertThat(server.requests.getLast())
                .isEqualTo("POST /v1/collections/kb/documents {\"id\":\"b\",\"delete\":true}");
    }

    @Test
    void aPageIsFetchedOnlyWhenItIsReached() {
        server.then(200, "{\"items\": [{\"id\": \"a\"}], \"next_cursor\": \"c+1\"}")
                .then(200, "{\"items\": [{\"id\": \"b\"}]}");
        Iterator<DocumentStatus> documents =
                collection().documents("").withPageSize(1).iterator();
        assertThat(documents.next().id()).isEqualTo("a");
        assertThat(server.requests).hasSize(1);
        assertThat(documents).toIterable().extracting(DocumentStatus::id).containsExactly("b");
        assertThat(server.requests.getLast()).endsWith("limit=1&cursor=c%2B1");
    }

    @Test
    void whatWouldReachAnotherDocumentRouteOrHostIsRefusedUnsentAndNoSecretIsQuoted() {
        LastroClient client = server.client().build();
        List<Runnable> mistakes = List.of(
                () -> client.collection(".."),
                () -> client.admin().revokeKey(""),
                () -> collection().write(WriteRequest.delete("a\uD800")),
                () -> client.send("GET", ".example.com/", new byte[0]),
                () -> LastroClient.builder("http://user:secret@localhost", "key"),
                () -> LastroClient.builder("http://localhost", "secret\nkey"));
        assertThat(mistakes)
                .allSatisfy(mistake -> assertThatThrownBy(mistake::run)
                        .isInstanceOf(IllegalArgumentException.class)
                        .hasMessageNotContaining("secret"));
        assertThat(server.requests).isEmpty();
    }

    private CollectionClient collection() {
        return server.client().build().collection("kb");
    }
}
