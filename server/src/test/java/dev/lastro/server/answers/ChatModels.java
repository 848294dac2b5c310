package dev.lastro.server.answers;

import static org.awaitility.Awaitility.await;

import dev.lastro.models.hub.HubSettings;
import dev.lastro.models.hub.ModelCache;
import dev.lastro.server.harness.Client;
import dev.lastro.testing.provider.Call;
import dev.lastro.text.answer.Prompt;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What the tests of answers share. */
final class ChatModels {
    /** The machine's own cache, so that a model is fetched once. */
    static final ModelCache CACHE = new ModelCache(new HubSettings(
            System.getenv().getOrDefault("HF_ENDPOINT", "https://huggingface.co"),
            Path.of(System.getProperty("user.home"), ".cache", "lastro", "models")
                    .toString(),
            ""));

    private ChatModels() {}

    static String[] answeringAt(String url, String... otherSettings) {
        return Stream.concat(
                        Stream.of(
                                "lastro.models.chat.type=openai-chat",
                                "lastro.models.chat.url=" + url,
                                "lastro.models.chat.model=chat",
                                "lastro.models.chat.timeout=2m",
                                "lastro.answers.model=chat",
                                "lastro.answers.timeout=2m",
                                "lastro.answers.retry.base=5ms"),
                        Stream.of(otherSettings))
                .toArray(String[]::new);
    }

    /** On a new machine it is fetched first. */
    static void awaitVerifier(Client reader) {
        await().atMost(Duration.ofMinutes(8))
                .pollInterval(Duration.ofMillis(500))
                .untilAsserted(() -> reader.post(
                                "/v1/verify", Map.of("passages", List.of("It is late."), "answer", "It is late [1]."))
                        .expect(200));
    }

    static boolean isRepair(Call call) {
        return call.inputs().getLast().contains("<unsupported>");
    }

    static boolean isRewrite(Call call) {
        return call.inputs().getFirst().equals(Prompt.TO_REWRITE);
    }
}
