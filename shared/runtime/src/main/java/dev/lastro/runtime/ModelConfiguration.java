package dev.lastro.runtime;

import dev.lastro.models.ModelSettings;
import dev.lastro.models.ModelSpec;
import dev.lastro.models.hub.HubSettings;
import dev.lastro.models.hub.ModelCache;
import dev.lastro.models.registry.Models;
import dev.lastro.runtime.health.Breakers;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.Map;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;

/** The models of one process, from its settings. It needs no server, so {@code lastro models} uses it too. */
@Configuration(proxyBeanMethods = false)
public class ModelConfiguration {

    @Bean
    ModelCache modelCache(Environment environment) {
        return new ModelCache(Binder.get(environment).bindOrCreate("lastro.hub", HubSettings.class));
    }

    @Bean
    Models models(Environment environment, ModelCache cache, ObjectProvider<Breakers> breakers) {
        Map<String, ModelSettings> configured = Binder.get(environment)
                .bind("lastro.models", Bindable.mapOf(String.class, ModelSettings.class))
                .orElseGet(Map::of);
        Breakers shared = breakers.getIfAvailable(() -> new Breakers(new SimpleMeterRegistry()));
        Models models = new Models(configured, cache, shared.registry());
        configured.keySet().stream()
                .filter(name -> models.spec(name) instanceof ModelSpec.Remote)
                .forEach(shared::prevented);
        return models;
    }
}
