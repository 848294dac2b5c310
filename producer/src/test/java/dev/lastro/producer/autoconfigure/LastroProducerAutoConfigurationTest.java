package dev.lastro.producer.autoconfigure;

import static dev.lastro.producer.TestLanes.document;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.rabbitmq.client.ConnectionFactory;
import dev.lastro.producer.AmqpLastroProducer;
import dev.lastro.producer.InMemoryLastroProducer;
import dev.lastro.producer.LastroProducer;
import dev.lastro.producer.TestLanes;
import dev.lastro.protocol.Lane;
import dev.lastro.protocol.Limits;
import dev.lastro.testing.servers.Relay;
import dev.lastro.testing.servers.VirtualHost;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.amqp.rabbit.connection.CachingConnectionFactory;
import org.springframework.amqp.rabbit.core.RabbitTemplate;
import org.springframework.boot.amqp.autoconfigure.RabbitAutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.ssl.SslAutoConfiguration;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class LastroProducerAutoConfigurationTest {

    private static TestLanes lanes;

    private final VirtualHost host = lanes.host();
    private final ApplicationContextRunner application = new ApplicationContextRunner()
            .withConfiguration(AutoConfigurations.of(
                    SslAutoConfiguration.class, RabbitAutoConfiguration.class, LastroProducerAutoConfiguration.class))
            .withPropertyValues(host.springProperties().entrySet().stream()
                    .map(Object::toString)
                    .toArray(String[]::new))
            .withPropertyValues("lastro.producer.tenant=acme", "lastro.producer.timeout=60s");

    @BeforeAll
    static void declareLanes() {
        lanes = new TestLanes().declare();
    }

    @Test
    void theApplicationsOwnTemplateAndFactoryAreLeftAsTheyAre() {
        application.run(context -> {
            context.getBean(AmqpLastroProducer.class).upsert(document("a"));

            assertThat(context).hasSingleBean(RabbitTemplate.class).hasSingleBean(CachingConnectionFactory.class);
            CachingConnectionFactory own = context.getBean(CachingConnectionFactory.class);
            assertThat(own.isPublisherConfirms()).isFalse();
            assertThat(own.getRabbitConnectionFactory().getRequestedHeartbeat())
                    .isEqualTo(ConnectionFactory.DEFAULT_HEARTBEAT);
            assertThat(lanes.takeIds(Lane.LIVE)).containsExactly("a");
        });
    }

    @Test
    void itBacksOffWhenTheApplicationHasAProducer() {
        application
                .withBean(InMemoryLastroProducer.class, () -> new InMemoryLastroProducer())
                .run(context ->
                        assertThat(context).getBean(LastroProducer.class).isInstanceOf(InMemoryLastroProducer.class));
    }

    @Test
    void aLimitsBeanIsUsed() {
        application
                .withBean(Limits.class, () -> new Limits(4, 1_024, 100, 100, 2))
                .run(context -> assertThatThrownBy(
                                () -> context.getBean(LastroProducer.class).upsert(document("a")))
                        .hasMessageContaining("the limit is 4"));
    }

    @Test
    void aBadSettingStopsTheApplicationAndIsNamed() {
        application
                .withPropertyValues("lastro.producer.timeout=0s")
                .run(context -> assertThat(context).getFailure().hasMessageContaining("timeout must be above zero"));
    }

    @Test
    void theSecondAddressIsUsedWhenTheFirstIsDown() throws IOException {
        Relay gone = new Relay(host);
        gone.close();

        application
                .withPropertyValues(
                        "spring.rabbitmq.addresses=localhost:%d,%s:%d".formatted(gone.port(), host.host(), host.port()))
                .run(context -> context.getBean(LastroProducer.class).upsert(document("a")));

        assertThat(lanes.takeIds(Lane.LIVE)).containsExactly("a");
    }

    @Test
    void anSslBundleIsTrustedButOnlyForTheHostThatItNames(@TempDir Path folder) throws Exception {
        ApplicationContextRunner secured = application.withPropertyValues(selfSignedBundle(folder));

        secured.run(server -> {
            var sockets = server.getBean(SslBundles.class)
                    .getBundle("broker")
                    .createSslContext()
                    .getServerSocketFactory();
            try (Relay tls = new Relay(host, sockets.createServerSocket())) {
                ApplicationContextRunner client = secured.withPropertyValues(
                        "spring.rabbitmq.ssl.bundle=broker", "spring.rabbitmq.port=" + tls.port());
                client.withPropertyValues("spring.rabbitmq.host=localhost")
                        .run(context -> context.getBean(LastroProducer.class).upsert(document("named")));
                client.withPropertyValues("spring.rabbitmq.host=127.0.0.1")
                        .run(context -> assertThatThrownBy(() ->
                                        context.getBean(LastroProducer.class).upsert(document("unnamed")))
                                .hasMessageContaining("No subject alternative names"));
            }
        });

        assertThat(lanes.takeIds(Lane.LIVE)).containsExactly("named");
    }

    @Test
    void theMetadataForEditorsNamesEverySetting() {
        JsonNode metadata =
                new JsonMapper().readTree(Path.of("src/main/resources/META-INF/spring-configuration-metadata.json"));

        assertThat(metadata.findValuesAsString("name"))
                .filteredOn(name -> name.startsWith("lastro.producer."))
                .isEqualTo(Stream.of(ProducerProperties.class.getRecordComponents())
                        .map(RecordComponent::getName)
                        .map("lastro.producer."::concat)
                        .toList());
    }

    private static String[] selfSignedBundle(Path folder) throws IOException, InterruptedException {
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        String store = folder.resolve("broker.p12").toString();
        Process generation = new ProcessBuilder(
                        keytool,
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=localhost",
                        "-ext",
                        "san=dns:localhost",
                        "-keystore",
                        store,
                        "-storepass",
                        "changeit")
                .start();
        assertThat(generation.waitFor()).isZero();
        return Stream.of("keystore", "truststore")
                .map("spring.ssl.bundle.jks.broker."::concat)
                .flatMap(prefix -> Stream.of(prefix + ".location=file:" + store, prefix + ".password=changeit"))
                .toArray(String[]::new);
    }
}
