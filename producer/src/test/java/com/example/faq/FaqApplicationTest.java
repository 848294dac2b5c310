package com.example.faq;

import static dev.lastro.producer.TestLanes.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastro.producer.TestLanes;
import dev.lastro.protocol.DocumentKey;
import dev.lastro.protocol.Lane;
import dev.lastro.protocol.Write;
import dev.lastro.testing.servers.Servers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.transaction.support.TransactionTemplate;

@ExtendWith(OutputCaptureExtension.class)
class FaqApplicationTest {

    private final TestLanes lanes = new TestLanes();

    @Test
    void eachCommittedChangeGetsAHigherVersionAndWhatWasRefusedIsSweptUp(CapturedOutput log) {
        try (ConfigurableApplicationContext application = start()) {
            Faqs faqs = application.getBean(Faqs.class);
            SearchRevisions revisions = application.getBean(SearchRevisions.class);

            faqs.create("returns", "Thirty days.");
            await().atMost(PATIENCE).until(() -> log.getOut().contains("returns is left for the next sweep"));
            lanes.declare();
            application.getBean(FaqPublisher.class).sweep();

            application.getBean(TransactionTemplate.class).executeWithoutResult(transaction -> {
                faqs.create("draft", "Never committed.");
                transaction.setRollbackOnly();
            });
            for (Runnable change : List.<Runnable>of(
                    () -> faqs.edit("returns", "Sixty days."),
                    () -> faqs.restrict("returns", Set.of("hr")),
                    () -> faqs.restrict("returns", Set.of()),
                    () -> faqs.delete("returns"),
                    () -> faqs.create("returns", "Ninety days."))) {
                change.run();
                await().atMost(PATIENCE).until(() -> revisions.unpublished().isEmpty());
            }
        }

        List<Write> writes = lanes.take(Lane.LIVE);
        assertThat(writes).extracting(Write::key).containsOnly(new DocumentKey("help", "acme", "returns"));
        assertThat(writes)
                .extracting(write -> write.version().number() + " "
                        + (write.content() == null
                                ? "deleted"
                                : write.content().text() + " " + write.content().groups()))
                .containsExactly(
                        "1 Thirty days. null",
                        "2 Sixty days. null",
                        "3 Sixty days. [hr]",
                        "4 deleted",
                        "5 deleted",
                        "6 Ninety days. null");
    }

    private ConfigurableApplicationContext start() {
        Map<String, Object> settings = new HashMap<>(lanes.host().springProperties());
        settings.putAll(Servers.shared().postgres().newDatabase().springProperties());
        return new SpringApplicationBuilder(FaqApplication.class)
                .properties(
                        "lastro.producer.collection=help",
                        "lastro.producer.tenant=acme",
                        "lastro.producer.timeout=60s",
                        "spring.jpa.hibernate.ddl-auto=create",
                        "faq.sweep=1h")
                // As arguments, which win over a local stack's addresses in the environment.
                .run(settings.entrySet().stream()
                        .map(setting -> "--" + setting.getKey() + "=" + setting.getValue())
                        .toArray(String[]::new));
    }
}
