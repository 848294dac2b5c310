package dev.lastro.models.openai;

import static dev.lastro.models.Fixtures.assertFails;
import static dev.lastro.models.Fixtures.dot;
import static dev.lastro.models.Fixtures.embed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lastro.models.EmbeddingModel;
import dev.lastro.models.Embeddings;
import dev.lastro.models.ModelException;
import dev.lastro.models.ModelException.Kind;
import dev.lastro.testing.provider.MalformedReply;
import dev.lastro.testing.provider.ProviderFault;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class RepliesTest extends WithProvider {
    @Test
    void vectorsHaveUnitLengthAndSimilarTextsAreNear() {
        provider.dimensions(3_072);
        EmbeddingModel model = model();
        List<float[]> vectors = embed(model, "refunds take days", "refunds take weeks", "penguins swim")
                .vectors();

        assertThat(vectors.get(0)).hasSize(3_072);
        assertThat(dot(vectors.get(0), vectors.get(0))).isCloseTo(1, within(1e-5));
        assertThat(dot(vectors.get(0), vectors.get(1))).isGreaterThan(0.5);
        assertThat(dot(vectors.get(0), vectors.get(2))).isLessThan(0.2);

        provider.actAsAnotherModel();
        assertThat(dot(vectors.get(2), embed(model, "penguins swim").vectors().getFirst()))
                .isLessThan(0.2);
    }

    @ParameterizedTest
    @EnumSource(names = {"REORDERED", "BASE64", "NO_USAGE"})
    void anUnusualButValidReplyGivesTheSameVectors(MalformedReply mangling) {
        EmbeddingModel model = model();
        Embeddings plain = embed(model, texts(3));
        provider.mangle(mangling);

        Embeddings unusual = embed(model, texts(3));

        assertThat(unusual.vectors()).containsExactlyElementsOf(plain.vectors());
        assertThat(unusual.tokens()).isPositive();
    }

    @ParameterizedTest
    @EnumSource(
            names = {
                "MISSING_ITEM",
                "REPEATED_INDEX",
                "INDEX_OUT_OF_RANGE",
                "ZEROS",
                "NAN",
                "WRONG_LENGTH",
                "NOT_JSON",
                "OVERSIZED"
            })
    void aMalformedReplyGivesNothingAndIsNotRetried(MalformedReply mangling) {
        provider.mangle(mangling);

        assertFails(Kind.MALFORMED_REPLY, () -> embed(model(), texts(3)));
        assertThat(provider.calls()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "null",
                "{\"data\":[7]}",
                "{\"data\":[{\"embedding\":[1e999]}]}",
                "{\"data\":[{\"embedding\":[[1]]}]}",
                "{\"data\":[{\"embedding\":\"?\"}]}"
            })
    void aSuccessOfTheWrongShapeIsMalformed(String body) {
        provider.failAll(ProviderFault.status(200).withBody(body));

        assertFails(Kind.MALFORMED_REPLY, () -> embed(model(), "one"));
    }

    @Test
    void aProviderThatIgnoresTheDimensionsIsCaught() {
        assertThat(assertFails(Kind.MALFORMED_REPLY, () -> embed(model("dimensions=32"), "one")))
                .hasMessageContaining("64 dimensions, not 32");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            REJECTED        | 400 | {"error": {"message": "Invalid input", "code": null}}
            REJECTED        | 413 | <html>Request Entity Too Large</html>
            REJECTED        | 500 | {"error": {"code": 500, "message": "input is too large to process."}}
            REJECTED        | 429 | {"error": {"code": "rate_limit_exceeded", "message": "Request too large for m"}}
            UNAUTHORIZED    | 401 | {"error": {"message": "Incorrect key"}}
            NOT_FOUND       | 404 | {"error": "model not found"}
            NOT_FOUND       | 301 | moved
            NOT_FOUND       | 400 | {"error": {"param": "dimensions"}}
            NOT_FOUND       | 400 | {"code": 400, "message": "Model m does not support matryoshka representation"}
            NOT_FOUND       | 501 | {"error": {"code": 501, "type": "not_supported_error"}}
            RATE_LIMITED    | 429 | {"error": {"code": "rate_limit_exceeded"}}
            RATE_LIMITED    | 503 | {"error": {"code": "server_is_overloaded"}}
            QUOTA_EXHAUSTED | 429 | {"error": {"type": "insufficient_quota"}}
            QUOTA_EXHAUSTED | 429 | {"error": {"code": "project_spend_limit_exceeded"}}
            SERVER_ERROR    | 502 | ''
            TIMEOUT         | 408 | {}
            """)
    void anErrorIsToldApartByItsStatusAndBody(Kind kind, int status, String body) {
        provider.failAll(ProviderFault.status(status).withBody(body));

        assertThat(assertFails(kind, () -> embed(model(), "one"))).hasMessageContaining("HTTP " + status);
        assertThat(provider.calls()).hasSize(1);
    }

    @Test
    void anErrorThatEchoesTheRequestGivesAShortReasonWithoutTextOrKey() {
        provider.failAll(ProviderFault.echoing(400));

        ModelException failure = assertFails(Kind.REJECTED, () -> embed(model("api-key=sk-secret"), "private words"));

        assertThat(failure).hasNoCause().message().hasSizeLessThan(100).doesNotContain("private", "sk-secret");
    }
}
