package dev.lastro.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Stack;
import dev.lastro.testing.hub.MockHub;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HubModelTest {

    @Test
    void aModelThatIsStillBeingFetchedHoldsUpItsWritesAndFailsNone(@TempDir Path cache) throws Exception {
        CountDownLatch network = new CountDownLatch(1);
        try (MockHub hub = new MockHub(
                        Map.of("model.onnx", bundled(".onnx"), "tokenizer.json", bundled("-tokenizer.json")));
                Stack stack = new Stack(
                        "lastro.hub.url=" + hub.url(),
                        "lastro.hub.cache=" + cache,
                        "lastro.models.fetched.type=onnx",
                        "lastro.models.fetched.hub=" + MockHub.REPOSITORY)) {
            hub.tamper(bytes -> {
                await().until(() -> network.getCount() == 0);
                return bytes;
            });
            stack.start("all");
            Client tenant = stack.newTenant().in(stack.newCollection(Map.of("model", "fetched")));

            tenant.put("a", Map.of("text", "Refunds take five days.")).expect(202);

            await().untilAsserted(
                            () -> assertThat(stack.admin().get("/v1/status").text("/summary"))
                                    .contains("being fetched from " + MockHub.REPOSITORY));
            assertThat(tenant.document("a").text("/state")).isEqualTo("queued");
            network.countDown();
            tenant.awaitState("a", "indexed");
            assertThat(tenant.search(Map.of("query", "money back")).text("/hits/0/document_id"))
                    .isEqualTo("a");
            assertThat(stack.admin().get("/v1/status").number("/dead_letters")).isZero();
        }
    }

    private static byte[] bundled(String suffix) throws IOException {
        try (InputStream file = HubModelTest.class.getResourceAsStream("/all-minilm-l6-v2-q" + suffix)) {
            return file.readAllBytes();
        }
    }
}
