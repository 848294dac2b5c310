package dev.lastro.runtime;

import dev.lastro.index.IndexConfiguration;
import dev.lastro.protocol.Limits;
import dev.lastro.protocol.MessageCodec;
import dev.lastro.runtime.broker.QueueSettings;
import dev.lastro.runtime.broker.Queues;
import dev.lastro.runtime.health.Breakers;
import dev.lastro.runtime.health.DatabaseHealth;
import dev.lastro.runtime.limits.FileSettings;
import dev.lastro.runtime.limits.LetterQuota;
import dev.lastro.runtime.limits.LimitSettings;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.Clock;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.random.RandomGenerator;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

@Configuration(proxyBeanMethods = false)
@ComponentScan
@Import(IndexConfiguration.class)
@EnableConfigurationProperties({QueueSettings.class, LimitSettings.class, FileSettings.class, LetterQuota.Bounds.class})
public class RuntimeConfiguration {

    @Bean
    Clock clock() {
        return Clock.systemUTC();
    }

    @Bean
    RandomGenerator random() {
        return new Random();
    }

    @Bean
    Limits limits(LimitSettings settings) {
        return settings.forWrites();
    }

    @Bean
    MessageCodec messageCodec(Limits limits) {
        return new MessageCodec(limits);
    }

    @Bean
    Breakers breakers(MeterRegistry meters) {
        return new Breakers(meters);
    }

    @Bean
    MeterBinder dependencyGauges(DatabaseHealth database, Queues queues) {
        return meters -> {
            measureUp(meters, DatabaseHealth.NAME, database::isUp);
            measureUp(meters, Queues.NAME, queues::isUp);
        };
    }

    private static void measureUp(MeterRegistry meters, String dependency, BooleanSupplier up) {
        Gauge.builder("lastro.dependency.up", () -> up.getAsBoolean() ? 1 : 0)
                .tag("dependency", dependency)
                .register(meters);
    }
}
