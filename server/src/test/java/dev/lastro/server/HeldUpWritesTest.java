package dev.lastro.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Reply;
import dev.lastro.server.harness.Shared;
import dev.lastro.server.harness.Stack;
import dev.lastro.testing.provider.MockProvider;
import dev.lastro.testing.provider.ProviderFault;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Writes that cannot be applied at once: the workers are paused, or the model fails. */
class HeldUpWritesTest {

    private final Stack stack = Shared.stack();
    private final MockProvider provider = Shared.PROVIDER;
    private final Client tenant = Shared.mockTenant();

    @AfterEach
    void restore() {
        provider.heal();
        setPaused(false);
    }

    @Test
    void aBurstOfDuplicatesIsEmbeddedOnceByAWorker() {
        String text = Stack.unique("duplicate");
        provider.delay(Duration.ofMillis(200));

        Reply receipts =
                tenant.batch("?wait=60s", Collections.nCopies(8, Map.of("id", "a", "text", text, "version", 1)));

        assertThat(receipts.each("/results", "outcome"))
                .containsOnly("indexed", "unchanged")
                .containsOnlyOnce("indexed");
        assertThat(provider.inputs())
                .filteredOn(text::equals)
                .as("at most once in each of the two workers")
                .hasSizeBetween(1, 2);
        assertThat(tenant.everything().each("/hits", "text")).containsExactly(text);
    }

    @Test
    void aThenBThenAEndsOnAEvenThoughTheLastWriteIsNeverQueued() {
        tenant.index("a", Map.of("text", "alpha"));
        pause();

        Reply second = tenant.put("a", Map.of("text", "beta")).expect(202);
        assertThat(tenant.document("a").text("/state")).isEqualTo("queued");
        assertThat(tenant.put("a", Map.of("text", "alpha")).expect(200).text("/outcome"))
                .isEqualTo("unchanged");
        setPaused(false);

        assertThat(tenant.post("receipts?wait=60s", Map.of("write_ids", List.of(second.text("/write_id"))))
                        .each("/results", "outcome"))
                .containsExactly("stale");
        assertThat(tenant.everything().each("/hits", "text")).containsExactly("alpha");
    }

    @Test
    void aThenBThenAEndsOnAWhenAllThreeAreQueued() {
        pause();
        List<String> writes = Stream.of("alpha", "beta", "alpha")
                .map(text -> tenant.put("a", Map.of("text", text)).expect(202).text("/write_id"))
                .toList();
        assertThat(tenant.send("PUT", "documents/b?wait=50ms", Map.of("text", ""))
                        .expect(202)
                        .text("/outcome"))
                .isEqualTo("queued");
        setPaused(false);

        assertThat(tenant.post("receipts?wait=60s", Map.of("write_ids", writes)).each("/results", "outcome"))
                .hasSize(3);
        assertThat(tenant.everything().each("/hits", "text")).containsExactly("alpha");
    }

    @Test
    void theOldVersionStaysSearchableWhileTheProviderIsDownAndIsReplacedAfterwards() {
        tenant.index("a", Map.of("text", "walrus", "version", 1));
        provider.failAll(ProviderFault.status(503));

        tenant.put("a", Map.of("text", "penguin", "version", 2)).expect(202);
        await().until(() -> stack.admin().get("/v1/status").number("/lanes/live/waiting") > 0);
        assertThat(tenant.find("walrus")).containsExactly("a");
        assertThat(tenant.document("a").number("/indexed_version")).isOne();

        provider.heal();
        tenant.awaitState("a", "indexed");
        assertThat(tenant.find("walrus")).isEmpty();
        assertThat(tenant.find("penguin")).containsExactly("a");
    }

    @Test
    void aWaitingWriteThatADeleteOvertakesEndsAsStale() {
        tenant.index("a", Map.of("text", "walrus", "version", 1));
        provider.failAll(ProviderFault.status(503));
        String waiting =
                tenant.put("a", Map.of("text", "penguin", "version", 2)).text("/write_id");
        await().until(() -> stack.admin().get("/v1/status").number("/lanes/live/waiting") > 0);

        tenant.delete("a", "?version=3&wait=60s").expect(200);

        assertThat(tenant.post("receipts", Map.of("write_ids", List.of(waiting)))
                        .each("/results", "outcome"))
                .containsExactly("stale");
    }

    @Test
    void aGroupThatAFailedVersionDropsNoLongerFindsTheOldOne() {
        Map<String, Object> asSales = Map.of("query", "walrus", "mode", "keyword", "groups", List.of("sales"));
        tenant.index("a", Map.of("text", "walrus", "version", 1, "groups", List.of("hr", "sales")));
        assertThat(tenant.search(asSales).each("/hits", "document_id")).containsExactly("a");
        provider.failInputsContaining("poison", ProviderFault.status(400));

        assertThat(tenant.index("a", Map.of("text", "walrus poison", "version", 3, "groups", List.of("hr")))
                        .text("/outcome"))
                .isEqualTo("failed");
        assertThat(tenant.search(asSales).each("/hits", "document_id")).isEmpty();

        tenant.index("a", Map.of("text", "walrus again", "version", 2, "groups", List.of("hr", "sales")));
        assertThat(tenant.search(asSales).each("/hits", "document_id"))
                .as("after an older version arrives late")
                .isEmpty();

        tenant.index("a", Map.of("text", "walrus again", "version", 4, "groups", List.of("hr", "sales")));
        assertThat(tenant.search(asSales).each("/hits", "document_id")).containsExactly("a");
    }

    /** Workers learn of a pause or its end with their next heartbeat, so the last one has to be over for both. */
    private void pause() {
        awaitConsumers(8);
        setPaused(true);
        awaitConsumers(0);
    }

    private void awaitConsumers(int count) {
        await().until(() -> stack.admin().get("/v1/status").number("/lanes/live/consumers") == count);
    }

    private void setPaused(boolean paused) {
        stack.admin().send("PUT", "/v1/lanes/live", Map.of("paused", paused)).expect(200);
    }
}
