package dev.lastro.models.hub;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.models.Fixtures;
import dev.lastro.models.ModelException.Kind;
import dev.lastro.models.ModelSpec.Source.Hub;
import dev.lastro.models.ModelSpec.Source.PinnedFile;
import dev.lastro.models.remote.EnvironmentProxy;
import dev.lastro.testing.hub.MockHub;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.URI;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelCacheTest {

    private static final Hub SOURCE = new Hub(MockHub.REPOSITORY, "main", null, List.of(), false);
    private static final byte[] WEIGHTS = "weights ".repeat(20_000).getBytes(UTF_8);
    private static final ModelCache.Progress UNWATCHED = (bytes, total) -> {};

    @TempDir
    Path folder;

    private MockHub hub;
    private ModelCache cache;

    @BeforeEach
    void start() throws IOException {
        hub = new MockHub(Map.of(
                "tokenizer.json",
                "{}".getBytes(UTF_8),
                "onnx/model.onnx",
                WEIGHTS,
                "pytorch_model.bin",
                WEIGHTS,
                "../escape.json",
                WEIGHTS));
        cache = new ModelCache(new HubSettings(hub.url(), folder.toString(), "secret"));
    }

    @AfterEach
    void stop() {
        hub.close();
    }

    @Test
    void manyCallersFetchOnlyWhatIsNeededOnceAndThenNeedNoHub() {
        IntStream.range(0, 4).parallel().forEach(caller -> cache.pull("mine", SOURCE, UNWATCHED));
        hub.close();

        assertThat(cache.pull("mine", SOURCE, UNWATCHED).graph()).hasBinaryContent(WEIGHTS);
        assertThat(hub.downloads())
                .containsExactlyInAnyOrder(
                        new MockHub.Download("tokenizer.json", 0, false),
                        new MockHub.Download("onnx/model.onnx", 0, false));
    }

    @Test
    void aBrokenDownloadGoesOnWhereItStopped() {
        hub.tamper(bytes -> Arrays.copyOf(bytes, Math.min(bytes.length, 100_000)));
        Fixtures.assertFails(Kind.UNREACHABLE, () -> cache.pull("mine", SOURCE, UNWATCHED));
        assertThat(cache.find(SOURCE)).isEmpty();

        assertThat(cache.pull("mine", SOURCE, UNWATCHED).graph()).hasBinaryContent(WEIGHTS);
        assertThat(hub.downloads()).contains(new MockHub.Download("onnx/model.onnx", 100_000, false));
    }

    @Test
    void aFileWithTheWrongChecksumIsNotKept() {
        hub.tamper(bytes -> new byte[bytes.length]);
        assertThat(Fixtures.assertFails(Kind.UNREACHABLE, () -> cache.pull("mine", SOURCE, UNWATCHED)))
                .hasMessageContaining("checksum");

        hub.tamper(bytes -> bytes);

        assertThat(cache.pull("mine", SOURCE, UNWATCHED).graph()).hasBinaryContent(WEIGHTS);
    }

    @Test
    void aPinnedChecksumHoldsWhateverTheHubStates() {
        List<PinnedFile> pins = List.of(
                new PinnedFile("onnx/model.onnx", WEIGHTS.length, "0".repeat(64)),
                new PinnedFile("tokenizer.json", 2, "0".repeat(64)));

        assertThat(Fixtures.assertFails(
                        Kind.UNREACHABLE,
                        () -> cache.pull("mine", new Hub(MockHub.REPOSITORY, "main", null, pins, false), UNWATCHED)))
                .hasMessageContaining("onnx/model.onnx does not have its checksum");
    }

    @Test
    void aMissingRepositoryOrNetworkSaysWhatToDo() {
        assertThat(Fixtures.assertFails(
                        Kind.NOT_FOUND,
                        () -> cache.pull("mine", new Hub("acme/other", "main", null, List.of(), false), UNWATCHED)))
                .hasMessageContainingAll("acme/other", "HTTP 404");
        hub.close();
        assertThat(Fixtures.assertFails(Kind.UNREACHABLE, () -> cache.pull("mine", SOURCE, UNWATCHED)))
                .hasMessageContainingAll("HTTPS_PROXY", "lastro models pull mine", folder.toString())
                .message()
                .doesNotContain("secret");
    }

    @ParameterizedTest
    @CsvSource({
        "https://hub.example/a, true",
        "http://hub.example/a, false",
        "https://models.corp.example, false",
        "https://notcorp.example, true",
        "https://localhost:8000, false"
    })
    void theProxyOfTheEnvironmentIsUsedButForExemptHosts(URI target, boolean proxied) {
        ProxySelector proxies = new EnvironmentProxy(
                Map.of("HTTPS_PROXY", "proxy.example:3128", "no_proxy", "other.example, .corp.example"));

        assertThat(proxies.select(target))
                .containsExactly(
                        proxied
                                ? new Proxy(Proxy.Type.HTTP, InetSocketAddress.createUnresolved("proxy.example", 3128))
                                : Proxy.NO_PROXY);
    }
}
