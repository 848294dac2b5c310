package dev.lastro.server.monitoring;

import static dev.lastro.server.monitoring.Collector.attribute;
import static dev.lastro.server.monitoring.Collector.hex;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.Address;
import com.rabbitmq.client.ConnectionFactory;
import dev.lastro.consumer.lane.DeliveryBuffer;
import dev.lastro.producer.AmqpLastroProducer;
import dev.lastro.producer.Document;
import dev.lastro.producer.LastroProducer;
import dev.lastro.producer.ProducerSettings;
import dev.lastro.producer.autoconfigure.LastroProducerAutoConfiguration;
import dev.lastro.protocol.Lane;
import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Reply;
import dev.lastro.server.harness.Shared;
import dev.lastro.server.harness.Stack;
import dev.lastro.testing.provider.MockProvider;
import dev.lastro.testing.provider.ProviderFault;
import io.micrometer.tracing.ScopedSpan;
import io.micrometer.tracing.Tracer;
import io.opentelemetry.proto.trace.v1.Span;
import io.opentelemetry.proto.trace.v1.Status;
import io.opentelemetry.sdk.trace.export.SpanExporter;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.amqp.rabbit.connection.CachingConnectionFactory;
import org.springframework.boot.amqp.autoconfigure.RabbitAutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

/** What a collector receives from a process that exports. Its live lane has one thread, so a test can form a batch. */
@ExtendWith(OutputCaptureExtension.class)
class TracingTest {
    private static final String CALLERS_SPAN = "00f067aa0ba902b7";
    private static final String PUT = "http put /v1/collections/{collection}/documents/{*id}";
    private static final String LIVE = "process lastro.live";
    private static final Map<String, String> TEXT = Map.of("text", "The walrus lives in the harbour.");

    private static MockProvider provider;
    private static Collector collector;
    private static Stack stack;

    private final String trace = newTraceId();
    private final String collection = stack.newCollection(Map.of("model", "mock"));
    private final Client client = stack.newTenant().in(collection);

    @BeforeAll
    static void start() throws IOException {
        provider = MockProvider.start();
        collector = new Collector();
        stack = new Stack().withModel("mock", provider);
        stack.start(
                "all",
                "management.opentelemetry.tracing.export.otlp.endpoint=" + collector.url(),
                "management.opentelemetry.tracing.export.schedule-delay=50ms",
                "lastro.models.mock.timeout=2m",
                "lastro.worker.live.concurrency=1");
    }

    @AfterEach
    void heal() {
        provider.heal();
    }

    @AfterAll
    static void stop() {
        stack.close();
        collector.close();
        provider.close();
    }

    @Test
    void oneTraceLeadsFromTheCallerThroughTheQueueToTheCommit() {
        Reply receipt = within(trace, client).index("a", TEXT);

        Span request = collector.awaitSpan(trace, PUT);
        Span process = collector.awaitSpan(trace, LIVE);
        assertThat(receipt.header("Lastro-Trace-Id")).isEqualTo(trace);
        assertThat(hex(request.getParentSpanId())).isEqualTo(CALLERS_SPAN);
        assertThat(process.getParentSpanId()).isEqualTo(request.getSpanId());
        assertThat(attribute(process, "lastro.outcome")).isEqualTo("indexed");
        assertThat(attribute(process, "lastro.version")).isEqualTo(receipt.text("/version"));
        assertThat(List.of("prepare", "chunk", "reuse", "embed", "commit"))
                .allSatisfy(
                        stage -> assertThat(collector.awaitSpan(trace, stage).getParentSpanId())
                                .isEqualTo(process.getSpanId()));
    }

    @Test
    void eachLineOfABatchHasASpanUnderItsRequest() {
        List<Map<String, String>> lines = IntStream.range(0, 12)
                .mapToObj(i -> Map.of("id", "line-" + i, "text", "Line " + i))
                .toList();

        String started = client.batch("?wait=60s", lines).expect(200).header("Lastro-Trace-Id");

        Span request = collector.awaitSpan(started, "http post /v1/collections/{collection}/documents");
        assertThat(collector.awaitSpans(started, "process lastro.bulk", 12))
                .hasSize(12)
                .allSatisfy(line -> assertThat(line.getParentSpanId()).isEqualTo(request.getSpanId()));
    }

    @Test
    void documentsThatShareACommitEachHaveItInTheirOwnTrace() {
        client.index("first", TEXT);
        provider.hang();
        client.put("in-the-way", Map.of("text", "It holds the thread.")).expect(202);
        await().until(() -> provider.inFlight() > 0);
        List<String> traces = Stream.generate(TracingTest::newTraceId).limit(3).toList();
        traces.forEach(id -> within(id, client).put(id, TEXT).expect(202));
        await().until(() -> bean(DeliveryBuffer.class).held(Lane.LIVE).size() == 4);

        provider.release();

        Span first = collector.awaitSpan(traces.getFirst(), LIVE);
        for (String id : traces) {
            Span process = collector.awaitSpan(id, LIVE);
            assertThat(attribute(process, "messaging.batch.message_count")).isEqualTo("3");
            assertThat(collector.awaitSpan(id, "commit").getParentSpanId()).isEqualTo(process.getSpanId());
            assertThat(process.getLinksList())
                    .map(Span.Link::getSpanId)
                    .isEqualTo(process.equals(first) ? List.of() : List.of(first.getSpanId()));
        }
    }

    @Test
    void aDeadLetterIsLoggedUnderItsTraceAndItsReplayJoinsIt(CapturedOutput log) {
        provider.failInputsContaining("walrus", ProviderFault.status(400));
        within(trace, client).index("a", TEXT);
        Span failed = collector.awaitSpan(trace, LIVE);
        provider.heal();

        stack.admin()
                .post("/v1/dead-letters/replay", Map.of("collection", collection))
                .expect(200);

        Span replayed = collector.awaitSpans(trace, LIVE, 2).getLast();
        assertThat(failed.getStatus().getCode()).isEqualTo(Status.StatusCode.STATUS_CODE_ERROR);
        assertThat(attribute(failed, "lastro.code")).isEqualTo("model_rejected");
        assertThat(log.getOut().lines()).anyMatch(line -> line.contains(trace) && line.contains("dead letter"));
        assertThat(replayed.getParentSpanId()).isEqualTo(failed.getParentSpanId());
        assertThat(attribute(replayed, "lastro.letter.replayed")).isEqualTo("true");
        assertThat(collector.awaitSpan(trace, "commit").getParentSpanId()).isEqualTo(replayed.getSpanId());
    }

    @Test
    void theProducerLibraryCarriesItsServicesCurrentSpan() {
        Tracer tracer = bean(Tracer.class);
        service().withBean(Tracer.class, () -> tracer).run(service -> {
            LastroProducer producer = service.getBean(LastroProducer.class);
            ScopedSpan saving = tracer.startScopedSpan("save");
            try {
                producer.upsert(document("alone"));
                producer.publishAll(List.of(document("b"), document("c")));
            } finally {
                saving.end();
            }

            assertThat(collector.awaitSpans(saving.context().traceId(), LIVE, 3))
                    .map(span -> hex(span.getParentSpanId()))
                    .containsOnly(saving.context().spanId());
        });
    }

    @Test
    void aHeaderThatNamesNoSpanFailsNoWrite() {
        assertThat(client.with("traceparent", "nonsense").index("a", TEXT).header("Lastro-Trace-Id"))
                .matches("[0-9a-f]{32}");

        provider.failInputsContaining("walrus", ProviderFault.status(400));
        ConnectionFactory broker = bean(CachingConnectionFactory.class).getRabbitConnectionFactory();
        try (AmqpLastroProducer producer = new AmqpLastroProducer(
                broker,
                List.of(new Address(
                        stack.virtualHost().host(), stack.virtualHost().port())),
                ProducerSettings.DEFAULT.withTimeout(Duration.ofMinutes(1)),
                () -> Map.of("traceparent", "00-\0"))) {
            producer.upsert(document("b"));
        }
        stack.tenant("acme").in(collection).awaitState("b", "failed");
    }

    @Test
    void noSpanHoldsTextAnIdATenantOrAKey() {
        provider.failInputsContaining("poison", ProviderFault.echoing(400));
        Client traced =
                within(trace, stack.tenant("secret-tenant").in(collection)).with("baggage", "user=secret-user");

        traced.index("secret-id", Map.of("text", "secret-text", "title", "secret-title"));
        traced.index("secret-id", Map.of("text", "poison secret-text"));
        traced.put("secret-id", "{secret-body").expect(400);
        traced.search(Map.of("query", "secret-query"));

        collector.awaitSpans(trace, PUT, 3);
        collector.awaitSpans(trace, LIVE, 2);
        collector.awaitSpan(trace, "http post /v1/collections/{collection}/search");
        assertThat(collector.everything())
                .contains("model_rejected")
                .doesNotContain("secret", traced.key(), Stack.ADMIN_KEY, "/ready");
    }

    @Test
    void requestsThatRepeatATraceIdAreAllKeptAndStayInTheirTenants() {
        Client other = stack.newTenant().in(collection);
        Reply search = within(trace, client).search(Map.of("query", "walrus"));
        Reply answer = within(trace, client).post("answers", Map.of("question", "Where is the walrus?"));
        within(trace, other).search(Map.of("query", "walrus"));

        assertThat(List.of(search.text("/trace_id"), answer.text("/trace_id"))).containsOnly(trace);
        assertThat(client.get("/v1/traces/" + trace).text("/kind")).isEqualTo("answer");
        String requests = "/v1/traces/" + trace + "/requests";
        assertThat(client.get(requests).each("/items", "kind")).containsExactly("answer", "search");
        assertThat(other.get(requests).each("/items", "kind")).containsExactly("search");
        assertThat(stack.admin().get(requests).each("/items", "kind")).hasSize(3);
        stack.newTenant().get(requests).expect(404);
    }

    @Test
    void withNoEndpointNothingIsRecordedButRepliesAndLogsHaveTheId(CapturedOutput log) {
        Client tenant = within(trace, Shared.mockTenant());
        tenant.index("a", Map.of("text", "One", "version", 1));

        assertThat(tenant.index("a", Map.of("text", "Two", "version", 1)).text("/outcome"))
                .isEqualTo("failed");

        assertThat(Shared.stack().api().context().getBeansOfType(SpanExporter.class))
                .isEmpty();
        assertThat(tenant.search(Map.of("query", "one")).text("/trace_id")).isEqualTo(trace);
        assertThat(Shared.stack()
                        .sql("select traceparent from letters where collection = ?")
                        .param(tenant.collection())
                        .query(String.class)
                        .single())
                .startsWith("00-" + trace)
                .as("the flag that says it is not sampled")
                .endsWith("-00");
        await().until(() ->
                log.getOut().lines().anyMatch(line -> line.contains(trace) && line.contains("dead letter")));
        Shared.stack()
                .admin()
                .post("/v1/dead-letters/discard", Map.of("collection", tenant.collection()))
                .expect(200);
    }

    private static ApplicationContextRunner service() {
        return new ApplicationContextRunner()
                .withConfiguration(
                        AutoConfigurations.of(RabbitAutoConfiguration.class, LastroProducerAutoConfiguration.class))
                .withPropertyValues(stack.virtualHost().springProperties().entrySet().stream()
                        .map(Object::toString)
                        .toArray(String[]::new))
                .withPropertyValues("lastro.producer.timeout=60s");
    }

    private Document document(String id) {
        return Document.builder(id)
                .collection(collection)
                .tenant("acme")
                .text("The walrus " + id)
                .build();
    }

    private static <T> T bean(Class<T> type) {
        return stack.api().context().getBean(type);
    }

    private static Client within(String traceId, Client client) {
        return client.with("traceparent", "00-" + traceId + "-" + CALLERS_SPAN + "-01");
    }

    private static String newTraceId() {
        return UUID.randomUUID().toString().replace("-", "");
    }
}
