package dev.lastro.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.cli.StubServer.Call;
import dev.lastro.cli.StubServer.Reply;
import dev.lastro.cli.StubServer.Result;
import dev.lastro.cli.ingest.JsonTrees;
import dev.lastro.cli.terminal.Terminal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandsTest {

    private final StubServer server = new StubServer();

    @AfterEach
    void stop() {
        server.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            search @me now -k 3 --mode vector | user | POST /v1/collections/default/search {"query":"@me now","k":3,"mode":"vector"}
            --collection kb search x --groups a,b --filter {"y":1} | user | POST /v1/collections/kb/search {"query":"x","filter":{"y":1},"groups":["a","b"]}
            delete ../a --version 4 | user | POST /v1/collections/default/documents?wait=30s {"id":"../a","delete":true,"version":4}
            delete a/é+ --purge --tenant t | admin | DELETE /v1/collections/default/documents/a%2F%C3%A9%2B?purge=true
            keys | admin | GET /v1/keys
            keys create --tenant t --name ci --rate-limit 5 | admin | POST /v1/keys {"tenant":"t","roles":["read","write"],"name":"ci","rate_limit":5}
            keys create --tenant * --roles admin | admin | POST /v1/keys {"tenant":"*","roles":["admin"]}
            keys revoke k1 | admin | DELETE /v1/keys/k1
            collections | admin | GET /v1/collections
            collections show | admin | GET /v1/collections/default
            collections put kb --model bge-small | admin | PUT /v1/collections/kb {"model":"bge-small"}
            dlq list --by-cause --tenant a&b --since 2030-01-31 | admin | GET /v1/dead-letters/causes?tenant=a%26b&since=2030-01-31T00%3A00%3A00Z
            dlq replay 1 2 | admin | POST /v1/dead-letters/replay {"ids":[1,2],"dry_run":false}
            dlq replay --code overdue --collection kb | admin | POST /v1/dead-letters/replay {"code":"overdue","collection":"kb","dry_run":false}
            dlq discard --all --dry-run | admin | POST /v1/dead-letters/discard {"all":true,"dry_run":true}
            lanes pause bulk | admin | PUT /v1/lanes/bulk {"paused":true}
            lanes resume live | admin | PUT /v1/lanes/live {"paused":false}
            """)
    void eachCommandMakesItsRequestWithTheRightKey(String command, String key, String request) {
        server.answer(
                "{\"id\":1,\"key\":\"k\",\"count\":2,\"outcome\":\"deleted\",\"results\":[{\"outcome\":\"deleted\"}],\"lanes\":{\"bulk\":{\"consumers\":0}}}");

        Result result = server.run(command.split(" "));

        assertThat(result.exit()).as(result.err()).isZero();
        Call call = server.calls.getFirst();
        assertThat((call.method() + " " + call.target() + " " + call.body()).strip())
                .isEqualTo(request);
        assertThat(call.key()).isEqualTo("Bearer " + key + "-key");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "serch x",
                "search",
                "search x --filter {",
                "search x --collection ..",
                "delete a --purge",
                "delete a --purge --tenant t --version 3",
                "keys create",
                "dlq",
                "dlq discard",
                "dlq discard --code=",
                "dlq discard 1 --all",
                "dlq list --since yesterday",
                "lanes pause fast",
                "--json"
            })
    void misuseIsExplainedAndSendsNothing(String command) {
        Result result = server.run(command.split(" "));

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).isNotBlank().doesNotContain("Exception");
        assertThat(server.calls).isEmpty();
    }

    @Test
    void helpListsTheServersTooAndNeedsNoSettings() {
        server.env.clear();

        assertThat(server.run("--help").out()).contains("ingest", "worker", "LASTRO_ADMIN_KEY");
        assertThat(server.run("dlq", "replay", "--help").out()).contains("--dry-run", "--json");
        assertThat(server.run("status").err()).contains("LASTRO_URL is not set");
    }

    @Test
    void hitsCannotControlTheTerminalAndKeepTheirMeaningAsJson() {
        String reply = """
                {"degraded": ["embedding"], "hits": [{"document_id": "a\\u001b[2J\\nb", "relevance": 0.5, "title": "Returns",
                 "heading": "Refunds", "page": 2, "url": null, "text": "Thirty\\n days \\u009b31m \\u202e 🙂"}]}""";
        server.answer(reply);

        Result text = server.run("search", "refund", "--tenant", "São Paulo");
        Result json = server.run("search", "refund", "--json");

        assertThat(text.out().lines())
                .containsExactly(
                        "1. a\\u001b[2J\\u000ab  (relevance 0.50)",
                        "   Returns > Refunds > page 2",
                        "   Thirty days \\u009b31m \\u202e 🙂");
        assertThat(text.err()).contains("without: embedding");
        assertThat(server.calls.getFirst().tenant()).isEqualTo("S%C3%A3o%20Paulo");
        assertThat(json.out()).doesNotContain("\033", "\u009b");
        assertThat(JsonTrees.parse(json.out())).isEqualTo(JsonTrees.parse(reply));
    }

    @Test
    void statusShowsLanesWorkersAndWhyAGateIsClosed() {
        server.answer("""
                {"summary": "RabbitMQ is down.", "warnings": ["Low disk"], "dead_letters": 4,
                 "dependencies": {"postgres": "up", "rabbitmq": "down"}, "breakers": [],
                 "lanes": {"live": {"depth": null, "max_length": 1000, "waiting": 2, "lag_seconds": 1.26, "consumers": 0, "paused": false}},
                 "workers": [{"id": "w1", "seen_at": "2030-01-31T12:00:00.123456Z", "limits": {"live": 2, "bulk": 1},
                              "gates": [{"dependency": "minilm", "open": false, "limit": 0, "reason": "HTTP 401"}]}]}""");

        assertThat(server.run("status").out().replaceAll(" +", " ").lines())
                .contains(
                        "RabbitMQ is down.",
                        "Warning: Low disk",
                        "rabbitmq down",
                        "dead letters 4",
                        "live unknown 1000 2 1.3 0 false",
                        "w1 - 2030-01-31T12:00:00Z live=2 bulk=1 -",
                        "w1 minilm false 0 HTTP 401");
    }

    @Test
    void deadLettersAreListedAPageOrAllAtOnce() {
        server.answer(call -> Reply.ok(
                call.target().endsWith("cursor=c")
                        ? "{\"items\": [{\"document_id\": \"second\"}], \"next_cursor\": null}"
                        : "{\"items\": [{\"document_id\": \"first\"}], \"next_cursor\": \"c\"}"));

        assertThat(server.run("dlq", "list").err()).contains("There are more");
        assertThat(server.run("dlq", "list", "--all").out()).contains("first", "second");
    }

    @Test
    void aLetterIsShownWithItsHistory() {
        server.answer(
                "{\"id\": 7, \"reason\": \"Too late\", \"history\": [{\"event\": \"replayed\", \"key_id\": \"k1\"}]}");

        assertThat(server.run("dlq", "show", "7").out()).contains("reason  Too late", "replayed", "k1");
    }

    @Test
    void aLettersBodyIsExactInAFileAndSafeOnATerminal() {
        server.answer("not\033json");
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        PrintWriter unused = new PrintWriter(new StringWriter());

        Cli.run(
                server.env,
                InputStream.nullInputStream(),
                new Terminal(unused, unused, new PrintStream(file, true, UTF_8), false),
                "dlq",
                "show",
                "7",
                "--body");

        assertThat(file.toString(UTF_8)).isEqualTo("not\033json");
        assertThat(server.run("dlq", "show", "7", "--body").out().strip()).isEqualTo("not\\u001bjson");
    }

    @Test
    void aDeleteThatLostToAHigherVersionFails() {
        server.answer("{\"results\": [{\"outcome\": \"stale\"}]}");

        Result result = server.run("delete", "a", "--version", "1");

        assertThat(result.exit()).isOne();
        assertThat(result.out()).contains("has a higher version");
    }

    @Test
    void failuresNameTheCauseAndWhatToDo() {
        server.answer(call -> Reply.problem(401, "unauthorized", "The key is unknown."));
        assertThat(server.run("keys").err()).contains("The key is unknown (unauthorized). Check LASTRO_ADMIN_KEY.");

        server.answer(call -> new Reply(429, "{\"code\": \"rate_limited\"}", Map.of("Retry-After", "7")));
        assertThat(server.run("search", "x").err()).contains("Try again in 7 s");

        server.answer(call -> new Reply(502, "<html>", Map.of()));
        assertThat(server.run("search", "x").err()).contains("HTTP 502", "proxy");

        server.close();
        Result down = server.run(new ByteArrayInputStream("{\"id\":1,\"text\":\"x\"}".getBytes(UTF_8)), "ingest", "-");
        assertThat(down.exit()).isOne();
        assertThat(down.err()).contains("No answer from http://localhost", "./lastro up");

        server.env.put("LASTRO_KEY", "secret\nkey");
        assertThat(server.run("search", "x").err()).contains("LASTRO_KEY").doesNotContain("secret");
    }
}
