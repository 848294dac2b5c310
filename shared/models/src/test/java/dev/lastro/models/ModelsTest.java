package dev.lastro.models;

import static dev.lastro.models.Fixtures.assertFails;
import static dev.lastro.models.Fixtures.models;
import static dev.lastro.models.Fixtures.settings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.lastro.models.ModelException.Kind;
import dev.lastro.models.registry.Models;
import io.github.resilience4j.circuitbreaker.CircuitBreakerRegistry;
import java.net.URL;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Nothing here makes a request. */
class ModelsTest {
    private static final String REMOTE = "type=openai-embedding";
    private static final String URL = "url=http://provider.invalid/v1";

    @Test
    void configuredModelsStandBesideTheBuiltInOnesAndLoadOnce() {
        try (Models models =
                models(REMOTE, URL, "model=m", "api-key=sk-secret", "timeout=5s", "languages=portuguese")) {
            assertThat(models.embeddingNames())
                    .containsExactly("bge-small", "granite-english", "mine", "minilm", "multilingual");
            assertThat(models.embedding("mine")).isSameAs(models.embedding("mine"));
            assertThat(models.embedding("mine").knows("portuguese")).isTrue();
            assertThat(models.embedding("mine").knows("english")).isFalse();
            assertThat(((ModelSpec.Remote) models.spec("mine")).provider().timeout())
                    .isEqualTo(Duration.ofSeconds(5));
            assertThat(models.spec("mine").toString()).doesNotContain("sk-secret");
        }
    }

    @Test
    void aChatModelOrAnUnknownNameIsNoEmbeddingModel() {
        try (Models models = models("type=openai-chat", URL, "model=m", "output-price=0.60")) {
            assertThat(models.spec("mine").prices().output()).isEqualByComparingTo("0.6");
            assertThat(assertFails(Kind.NOT_FOUND, () -> models.embedding("mine")))
                    .hasMessageContaining("minilm");
            assertFails(Kind.NOT_FOUND, () -> models.spec("other"));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            type=onnx                               | path
            url=provider.invalid/v1                 | url
            url=https://me:secret@provider.invalid/ | url
            model=                                  | model
            api-key=Bearer secret                   | api-key
            timeout=0s                              | timeout
            dimensions=0                            | dimensions
            max-concurrency=-1                      | max-concurrency
            max-batch-tokens=100                    | window
            input-price=-1                          | input-price
            pooling=cls                             | pooling
            languages=pt-BR                         | languages
            tokenizer=no/such/tokenizer.json        | tokenizer
            """)
    void aBadSettingIsRefusedByName(String line, String named) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> models(REMOTE, URL, "model=m", "window=512", line))
                .withMessageContaining("lastro.models.mine." + named)
                .withMessageNotContaining("secret");
    }

    @Test
    void aModelNeedsATypeAndANameOfItsOwn() {
        assertThatIllegalArgumentException().isThrownBy(() -> models(URL)).withMessageContaining("mine.type");
        Map<String, ModelSettings> shadowing = Map.of("minilm", settings(List.of(REMOTE, URL, "model=m")));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Models(shadowing, Fixtures.NO_CACHE, CircuitBreakerRegistry.ofDefaults()))
                .withMessageContaining("built in");
    }

    @Test
    void aRemoteIdentityFollowsWhatChangesVectorsAndNotTheAddress() {
        assertThat(identityWith("url=http://other.invalid/v1")).isEqualTo(identityWith("api-key=other"));
        assertThat(List.of(URL, "model=n", "dimensions=8", "query-prefix=q", "passage-prefix=q"))
                .map(ModelsTest::identityWith)
                .doesNotHaveDuplicates();
    }

    @Test
    void openAisModelsAreCountedWithTheirOwnTokenizer() {
        try (Models models = models(REMOTE, URL, "model=text-embedding-3-small")) {
            assertThat(models.embedding("mine").window()).isEqualTo(8_191);
            assertThat(models.embedding("mine").countTokens("hello world")).isEqualTo(2);
            assertThat(models.embedding("mine").countTokens("<|endoftext|>")).isGreaterThan(1);
        }
    }

    private static String identityWith(String setting) {
        try (Models models = models(REMOTE, URL, "model=m", setting)) {
            return models.embedding("mine").identity();
        }
    }
}
