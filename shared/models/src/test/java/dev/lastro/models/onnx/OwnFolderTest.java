package dev.lastro.models.onnx;

import static dev.lastro.models.Fixtures.assertFails;
import static dev.lastro.models.Fixtures.embed;
import static dev.lastro.models.Fixtures.models;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.lastro.models.EmbeddingModel;
import dev.lastro.models.ModelException.Kind;
import dev.lastro.models.registry.Models;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OwnFolderTest {
    @TempDir
    Path folder;

    @BeforeEach
    void writeTheModel() throws IOException {
        Files.write(Files.createDirectory(folder.resolve("onnx")).resolve("model.onnx"), TinyModel.graph());
        Files.writeString(folder.resolve("tokenizer.json"), TinyModel.TOKENIZER);
    }

    @Test
    void aGraphAndATokenizerAreEnough() {
        try (Models models = models("type=onnx", "path=" + folder)) {
            assertThat(embed(models.embedding("mine"), "a b").vectors())
                    .containsExactly(new float[] {.5f, .5f, .5f, .5f});
            assertThat(models.embedding("mine").window()).isEqualTo(510);
        }
    }

    @Test
    void sentenceTransformersFilesSetPoolingAndLengthAndSettingsOverrideThem() throws IOException {
        Files.writeString(folder.resolve("sentence_bert_config.json"), "{\"max_seq_length\": 10}");
        Files.writeString(
                Files.createDirectory(folder.resolve("1_Pooling")).resolve("config.json"),
                "{\"pooling_mode_cls_token\": true, \"pooling_mode_mean_tokens\": false}");

        try (Models asSaved = models("type=onnx", "path=" + folder);
                Models overridden = models("type=onnx", "path=" + folder, "pooling=last", "window=20")) {
            EmbeddingModel first = asSaved.embedding("mine");
            EmbeddingModel last = overridden.embedding("mine");

            assertThat(embed(first, "a b").vectors()).containsExactly(new float[] {1, 0, 0, 0});
            assertThat(embed(last, "a b").vectors()).containsExactly(new float[] {0, 0, 0, 1});
            assertThat(first.window()).isEqualTo(8);
            assertThat(last.window()).isEqualTo(18);
            assertThat(first.identity()).isNotEqualTo(last.identity());
        }
    }

    @Test
    void aPassagePrefixIsEmbeddedAndLeavesRoomForAFullPassage() {
        try (Models models = models("type=onnx", "path=" + folder, "window=10", "passage-prefix=b b b ")) {
            EmbeddingModel model = models.embedding("mine");

            assertThat(embed(model, "a ".repeat(model.window())).tokens()).isEqualTo(model.window() + 3);
        }
    }

    @Test
    void aDamagedFileIsReportedAndCanBeMendedWithoutARestart() throws IOException {
        try (Models models = models("type=onnx", "path=" + folder)) {
            Files.writeString(folder.resolve("model.onnx"), "not a graph");
            assertThat(assertFails(Kind.NOT_FOUND, () -> models.embedding("mine")))
                    .hasMessageContaining("mine.path");
            Files.write(folder.resolve("model.onnx"), TinyModel.graph());
            Files.writeString(folder.resolve("tokenizer.json"), "{}");
            assertFails(Kind.NOT_FOUND, () -> models.embedding("mine"));

            Files.writeString(folder.resolve("tokenizer.json"), TinyModel.TOKENIZER);
            assertThat(models.embedding("mine").countTokens("a b")).isEqualTo(2);
        }
    }

    @Test
    void aRemoteSettingOnAnOnnxModelIsRefusedNamingBoth() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> models("type=onnx", "path=" + folder, "api-key=k"))
                .withMessageContainingAll("mine.api-key", "mine.type");
    }

    @Test
    void aClosedModelRefusesCallsAndTouchesNoFreedMemory() {
        EmbeddingModel model;
        try (Models models = models("type=onnx", "path=" + folder)) {
            model = models.embedding("mine");
        }

        assertFails(Kind.BUSY, () -> model.countTokens("a"));
        assertFails(Kind.BUSY, () -> embed(model, "a"));
    }

    @Test
    void aRemoteModelCanCountWithATokenizerFile() {
        String tokenizer = "tokenizer=" + folder.resolve("tokenizer.json");
        try (Models models = models("type=openai-embedding", "url=http://provider.invalid/v1", "model=m", tokenizer)) {
            assertThat(models.embedding("mine").countTokens("three lengthy expressions"))
                    .isEqualTo(3);
        }
    }

    @Test
    void aFolderOfSentenceTransformersFiveNamesItsPoolingAndHasItsLengthInTheTokenizer() throws IOException {
        Files.writeString(folder.resolve("sentence_bert_config.json"), "{}");
        Files.writeString(folder.resolve("tokenizer_config.json"), "{\"model_max_length\": 12}");
        Files.writeString(
                Files.createDirectory(folder.resolve("1_Pooling")).resolve("config.json"),
                "{\"pooling_mode\": \"cls\"}");

        try (Models models = models("type=onnx", "path=" + folder)) {
            assertThat(embed(models.embedding("mine"), "a b").vectors()).containsExactly(new float[] {1, 0, 0, 0});
            assertThat(models.embedding("mine").window()).isEqualTo(10);
        }
    }

    @Test
    void aDenseLayerThatTheGraphLacksIsRefusedByName() throws IOException {
        Files.writeString(folder.resolve("modules.json"), """
            [{"path": "", "type": "sentence_transformers.models.Transformer"},
             {"path": "2_Dense", "type": "sentence_transformers.models.Dense"}]
            """);

        try (Models models = models("type=onnx", "path=" + folder)) {
            assertThat(assertFails(Kind.NOT_FOUND, () -> models.embedding("mine")))
                    .hasMessageContaining("[2_Dense]");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "hub=../etc",
                "hub=https://huggingface.co/a/b",
                "revision=../x",
                "file=../model.onnx",
                "file=model.bin",
                "path=/models"
            })
    void aHubSettingThatCouldLeaveTheCacheOrContradictsAnotherIsRefused(String setting) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> models("type=onnx", "hub=acme/model", setting))
                .withMessageContaining("mine." + setting.substring(0, setting.indexOf('=')));
    }
}
