package dev.lastro.producer.autoconfigure;

import dev.lastro.producer.LastroOutbox;
import dev.lastro.producer.LastroProducer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.MeterBinder;
import javax.sql.DataSource;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.health.contributor.AbstractHealthIndicator;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Defines the outbox for a service that asks for it, with its metrics and health where the service has those. */
@AutoConfiguration
@ConditionalOnBooleanProperty("lastro.outbox.enabled")
public final class OutboxAutoConfiguration {

    @Bean
    @ConditionalOnMissingBean
    LastroOutbox lastroOutbox(
            DataSource dataSource,
            LastroProducer producer,
            @Value("${lastro.outbox.min-version:" + LastroOutbox.FIRST_VERSION + "}") long minVersion) {
        return new LastroOutbox(dataSource, producer, minVersion);
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(MeterBinder.class)
    static class WithMetrics {

        @Bean
        MeterBinder lastroOutboxMetrics(ObjectProvider<LastroOutbox> outbox) {
            return meters -> {
                Gauge.builder(
                                "lastro.outbox.backlog",
                                () -> outbox.getObject().backlog().writes())
                        .register(meters);
                Gauge.builder(
                                "lastro.outbox.age",
                                () -> secondsOf(outbox.getObject().backlog()))
                        .baseUnit("seconds")
                        .register(meters);
            };
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(HealthIndicator.class)
    static class WithHealth {

        /** A backlog leaves it up: riding out an outage is what the outbox is for. */
        @Bean
        HealthIndicator lastroOutboxHealthIndicator(LastroOutbox outbox) {
            return new AbstractHealthIndicator() {
                @Override
                protected void doHealthCheck(Health.Builder health) {
                    LastroOutbox.Backlog backlog = outbox.backlog();
                    health.up().withDetail("backlog", backlog.writes()).withDetail("ageSeconds", secondsOf(backlog));
                }
            };
        }
    }

    private static double secondsOf(LastroOutbox.Backlog backlog) {
        return backlog.age().toMillis() / 1e3;
    }
}
