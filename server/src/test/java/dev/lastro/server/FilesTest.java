package dev.lastro.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastro.index.spool.Spool;
import dev.lastro.protocol.DocumentKey;
import dev.lastro.protocol.Sha256;
import dev.lastro.protocol.Version;
import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Reply;
import dev.lastro.server.harness.Shared;
import dev.lastro.server.harness.Stack;
import dev.lastro.server.harness.Wire;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class FilesTest {

    private static final int OVER_A_MESSAGE = (8 << 20) + 1;
    private static final String OVERDUE = "&deliver_by=2020-01-01T00:00:00Z";

    private final String tenant = Stack.unique("tenant");
    private final Client client = Shared.stack().tenant(tenant).in(Shared.STACK.newCollection(Map.of("model", "mock")));
    private final Spool spool = Shared.STACK.api().context().getBean(Spool.class);

    @Test
    void aFileIsFoundUnderItsOwnTitleAndHeadingsAndIsNotQueuedAgain() {
        byte[] page = "<html><title>Care</title><h2>Chains</h2><p>Oil them monthly.".getBytes(UTF_8);
        String query = "&groups=shop,staff&metadata=" + Client.encode("{\"year\": 2024}");

        assertThat(upload("care/1", query, page).text("/outcome")).isEqualTo("indexed");

        Reply found = client.search(Map.of("query", "oil", "groups", List.of("staff"), "filter", Map.of("year", 2024)));
        assertThat(found.text("/hits/0/title")).isEqualTo("Care");
        assertThat(found.text("/hits/0/text")).isEqualTo("## Chains\n\nOil them monthly.");
        assertThat(client.find("oil")).isEmpty();
        assertThat(client.document("care/1").text("/content_sha256")).isEqualTo(Sha256.of(page));
        assertThat(client.send("PUT", "files/care/1?" + query, page).expect(200).text("/outcome"))
                .isEqualTo("unchanged");
    }

    @Test
    void aFileWithoutTextFailsOnceAndTheEarlierVersionStays() {
        client.index("a", Map.of("text", "earlier words"));

        Reply reply = upload("a", "", "%PDF-1.7\n1 0 obj".getBytes(UTF_8));

        assertThat(reply.text("/error/code")).isEqualTo("unreadable");
        assertThat(client.document("a").text("/state")).isEqualTo("failed");
        assertThat(client.find("earlier")).containsExactly("a");
        assertThat(letters().number("/items/0/attempts")).isOne();

        upload("a", "", "%PDF-1.7\n1 0 obj".getBytes(UTF_8));
        assertThat(letters().each("/items", "document_id")).containsExactly("a");
    }

    @Test
    void aBadParameterIsRefusedByName() {
        for (String parameter : List.of("group=hr", "groups=", "version=x", "metadata=1", "title=a&title=b")) {
            assertThat(client.send("PUT", "files/a?" + parameter, new byte[1])
                            .expect(400)
                            .text("/detail"))
                    .contains(parameter.substring(0, parameter.indexOf('=')));
        }
    }

    @Test
    void aLargeFilePassesThroughTheSpoolWhetherOrNotItsLengthIsStated() throws Exception {
        byte[] file = large("ballast");
        HttpRequest chunked = HttpRequest.newBuilder(URI.create(client.url() + path("big") + "?wait=60s"))
                .header("Authorization", "Bearer " + client.key())
                .PUT(HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(file)))
                .build();
        try (HttpClient http =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
            assertThat(http.send(chunked, HttpResponse.BodyHandlers.ofString()).body())
                    .contains("indexed");
        }

        assertThat(client.find("ballast")).containsExactly("big");
        assertThat(upload("big", "", file).text("/outcome")).isEqualTo("unchanged");
        assertThat(spooled()).isZero();
    }

    @Test
    void aDeadLetterKeepsItsFileUntilItIsReplayedDiscardedOrDeleted() {
        for (String id : List.of("replayed", "discarded", "deleted")) {
            assertThat(upload(id, OVERDUE, large(id)).text("/error/code")).isEqualTo("overdue");
        }
        assertThat(spooled()).isEqualTo(3);

        act("replay", "replayed");
        client.awaitState("replayed", "indexed");
        assertThat(client.find("replayed")).containsExactly("replayed");
        assertThat(spooled()).isEqualTo(2);

        act("discard", "discarded");
        assertThat(spooled()).isOne();

        client.delete("deleted", "?wait=60s").expect(200);
        assertThat(spooled()).isZero();
    }

    @Test
    void aLargeFileThatOvertakesTheDeleteBeforeItIsIndexedWhenThatArrives() {
        client.index("a", Map.of("text", "walrus", "version", 5));
        long deletedAt = ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
        assertThat(upload("a", "&version=0", large("penguin")).text("/outcome")).isEqualTo("stale");
        assertThat(spooled()).isOne();

        Wire.publish(
                Shared.STACK,
                "live",
                Wire.message(client.collection(), tenant, "a", Map.of("delete", true, "sent_at", deletedAt)));

        await().untilAsserted(() -> assertThat(client.find("penguin")).containsExactly("a"));
        assertThat(spooled()).isZero();
    }

    @Test
    void aDeleteTakesTheQueuedFilesAtOrBelowItsVersion() {
        for (int version = 1; version <= 3; version++) {
            spool.accept(create("a"), Version.numbered(version));
        }

        client.delete("a", "?version=2&wait=60s").expect(200);

        assertThat(spooled()).isOne();
    }

    @Test
    void anUploadThatBreaksOffOrIsOverTheLimitLeavesNothing() throws IOException {
        try (Socket socket = startUpload(OVER_A_MESSAGE)) {
            socket.getOutputStream().write(new byte[1 << 20]);
            await().until(() -> spooled() == 1);
        }
        await().until(() -> spooled() == 0);

        try (Socket socket = startUpload((100 << 20) + 1)) {
            assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8))
                    .isEqualTo("HTTP/1.1 413");
        }
    }

    @Test
    void theSpoolIsBoundedAndGivesUpOnlyOnFilesThatWereNeverAccepted() {
        UUID abandoned = create("abandoned");
        spool.accept(create("accepted"), Version.numbered(1));
        UUID arriving = create("arriving");
        Shared.STACK
                .sql("update spooled_files set touched_at = now() - interval '1 day'"
                        + " where collection = ? and document_id <> 'arriving'")
                .param(client.collection())
                .update();

        spool.releaseAbandoned(Duration.ofHours(1));

        assertThat(spooled()).isEqualTo(2);
        assertThat(spool.append(abandoned, 0, new byte[1], others -> true)).isEqualTo(Spool.Appended.GIVEN_UP);
        assertThat(spool.append(arriving, 0, new byte[11], others -> false)).isEqualTo(Spool.Appended.FULL);
        assertThat(spooled()).isOne();
    }

    @Test
    void aStalledUploadHoldsOnlyTheRoomOfWhatItSent() throws IOException {
        try (Socket socket = startUpload(100 << 20)) {
            socket.getOutputStream().write(new byte[1 << 20]);

            await().until(() -> Shared.STACK
                            .sql("select coalesce(sum(size), 0) from spooled_files where collection = ?")
                            .param(client.collection())
                            .query(Long.class)
                            .single()
                    == 1 << 20);
        }
    }

    /** A web page with one word, and a comment that makes it too large for a message. */
    private static byte[] large(String word) {
        byte[] start = ("<html><p>" + word + "<!--").getBytes(UTF_8);
        byte[] file = Arrays.copyOf(start, OVER_A_MESSAGE);
        Arrays.fill(file, start.length, file.length, (byte) 'x');
        return file;
    }

    private Reply upload(String id, String query, byte[] file) {
        return client.send("PUT", path(id) + "?wait=60s" + query, file).expect(200);
    }

    private Socket startUpload(int length) throws IOException {
        URI api = URI.create(client.url());
        Socket socket = new Socket(api.getHost(), api.getPort());
        String head = "PUT %s HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n"
                .formatted(path("a"), client.key(), length);
        socket.getOutputStream().write(head.getBytes(UTF_8));
        return socket;
    }

    private String path(String id) {
        return "/v1/collections/" + client.collection() + "/files/" + id;
    }

    private UUID create(String id) {
        return spool.create(new DocumentKey(client.collection(), tenant, id));
    }

    private long spooled() {
        return Shared.STACK
                .sql("select count(*) from spooled_files where collection = ?")
                .param(client.collection())
                .query(Long.class)
                .single();
    }

    private Reply letters() {
        return Shared.STACK.admin().get("/v1/dead-letters?collection=" + client.collection());
    }

    private void act(String action, String documentId) {
        Reply letters = letters();
        long id =
                letters.number("/items/" + letters.each("/items", "document_id").indexOf(documentId) + "/id");
        Shared.STACK
                .admin()
                .post("/v1/dead-letters/" + action, Map.of("ids", List.of(id)))
                .expect(200);
    }
}
