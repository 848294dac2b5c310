package dev.lastro.server.api.status.doctor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastro.client.model.Finding.Severity;
import dev.lastro.index.database.Schema;
import dev.lastro.server.api.broker.BrokerSettings;
import dev.lastro.server.api.broker.ManagementApi;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.boot.amqp.autoconfigure.RabbitConnectionDetails;

/** The verdicts on servers and settings that no test's stack has. */
class VerdictsTest {

    @Test
    void oldServersAStandbyAndAnotherEncodingFail() {
        assertThat(DatabaseChecks.judge(new Schema.Server("15.9", 15, false, "UTF8"))
                        .status())
                .isEqualTo(Severity.FAILED);
        assertThat(DatabaseChecks.judge(new Schema.Server("16.0", 16, false, "UTF8"))
                        .status())
                .isEqualTo(Severity.OK);
        assertThat(DatabaseChecks.judge(new Schema.Server("16.0", 16, true, "UTF8"))
                        .status())
                .isEqualTo(Severity.FAILED);
        assertThat(DatabaseChecks.judge(new Schema.Server("16.0", 16, false, "SQL_ASCII"))
                        .status())
                .isEqualTo(Severity.FAILED);
        assertThat(QueueChecks.judge("3.13.7").status()).isEqualTo(Severity.FAILED);
        assertThat(List.of("4.0.0", "4.2.6", "4.3.2"))
                .allMatch(version -> QueueChecks.judge(version).status() == Severity.WARNING);
        assertThat(List.of("4.2.7", "4.3.3"))
                .allMatch(version -> QueueChecks.judge(version).status() == Severity.OK);
        assertThat(DatabaseChecks.judge("vector", new Schema.Extension("0.8.3", "0.8.3"))
                        .status())
                .isEqualTo(Severity.WARNING);
        assertThat(DatabaseChecks.judge("vector", new Schema.Extension("0.8.4", "0.8.1"))
                        .status())
                .isEqualTo(Severity.OK);
        assertThat(QueueChecks.judge("10.1.0").status()).isEqualTo(Severity.OK);
    }

    @Test
    void withoutTheManagementApiPoliciesAndBindingsAreNotChecked() {
        RabbitConnectionDetails login = List::of;

        List<Check> checks = new PolicyChecks(new ManagementApi(new BrokerSettings(null), login)).all();

        assertThat(checks.stream().flatMap(check -> check.run().stream()))
                .hasSize(2)
                .allSatisfy(finding -> {
                    assertThat(finding.status()).isEqualTo(Severity.NOT_CHECKED);
                    assertThat(finding.detail()).contains("lastro.broker.management-url is not set");
                    assertThat(finding.remedy()).contains("rabbitmqctl -p / list_");
                });
    }

    @Test
    void aManagementUrlWithALoginIsRefused() {
        assertThatThrownBy(() -> new BrokerSettings(URI.create("http://lastro:secret@localhost:15672")))
                .hasMessageContaining("lastro.broker.management-url")
                .hasMessageNotContaining("secret");
    }
}
