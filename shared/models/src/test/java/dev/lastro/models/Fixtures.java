package dev.lastro.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.lastro.models.ModelException.Kind;
import dev.lastro.models.hub.HubSettings;
import dev.lastro.models.hub.ModelCache;
import dev.lastro.models.registry.Models;
import io.github.resilience4j.circuitbreaker.CircuitBreakerRegistry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

/** What the tests of all models share. */
public final class Fixtures {
    private Fixtures() {}

    /** Binds {@code name=value} lines as Spring Boot does; a later line wins. */
    public static ModelSettings settings(List<String> lines) {
        Map<String, String> properties = new HashMap<>();
        for (String line : lines) {
            String[] nameAndValue = line.split("=", 2);
            properties.put("lastro.models.mine." + nameAndValue[0], nameAndValue[1]);
        }
        return new Binder(new MapConfigurationPropertySource(properties))
                .bind("lastro.models.mine", ModelSettings.class)
                .get();
    }

    /** One that holds nothing, in front of a hub that is not there. */
    public static final ModelCache NO_CACHE =
            new ModelCache(new HubSettings("http://127.0.0.1:1", "target/no-models", ""));

    /** The built-in models, and one named {@code mine}. */
    public static Models models(String... settings) {
        return new Models(Map.of("mine", settings(List.of(settings))), NO_CACHE, CircuitBreakerRegistry.ofDefaults());
    }

    public static Embeddings embed(EmbeddingModel model, String... texts) {
        return model.embedPassages(List.of(texts), Urgency.BULK, Admission.OPEN);
    }

    public static ModelException assertFails(Kind kind, ThrowingCallable call) {
        ModelException failure = catchThrowableOfType(ModelException.class, call);
        assertThat(failure).isNotNull();
        assertThat(failure.kind()).as(failure.getMessage()).isEqualTo(kind);
        return failure;
    }

    public static double dot(float[] left, float[] right) {
        double sum = 0;
        for (int i = 0; i < left.length; i++) {
            sum += left[i] * right[i];
        }
        return sum;
    }
}
