package dev.lastro.server;

import dev.lastro.autoconfigure.LastroClientAutoConfiguration;
import dev.lastro.consumer.WorkerConfiguration;
import dev.lastro.runtime.RuntimeConfiguration;
import dev.lastro.server.api.ApiConfiguration;
import dev.lastro.server.tracing.TracingConfiguration;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Profile;

/** The Spring application. Each role is a profile, and {@code all} is both. */
@SpringBootConfiguration(proxyBeanMethods = false)
@EnableAutoConfiguration(exclude = LastroClientAutoConfiguration.class)
@Import({
    RuntimeConfiguration.class,
    TracingConfiguration.class,
    Probes.class,
    Application.ApiRole.class,
    Application.WorkerRole.class
})
public class Application {

    public static ConfigurableApplicationContext start(String role, String... args) {
        SpringApplication application = new SpringApplication(Application.class);
        application.setAdditionalProfiles(role.equals("all") ? new String[] {"api", "worker"} : new String[] {role});
        return application.run(args);
    }

    @Profile("api")
    @Import(ApiConfiguration.class)
    static class ApiRole {}

    @Profile("worker")
    @Import(WorkerConfiguration.class)
    static class WorkerRole {}
}
