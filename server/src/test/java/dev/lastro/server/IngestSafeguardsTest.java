package dev.lastro.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Shared;
import dev.lastro.server.harness.Stack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code lastro ingest} refuses to do by omission. */
class IngestSafeguardsTest {

    private final Client tenant = Shared.mockTenant();

    @TempDir
    Path root;

    @Test
    void aRunWithoutGroupsKeepsThemAlsoForNewFilesAndOnlyAFlagWidens() throws IOException {
        write("hr/pay.md", "walrus");
        ingest("hr", "--groups", "hr").expect(0);
        write("hr/pay.md", "walrus, edited");
        write("hr/new.md", "walrus, new");

        assertThat(ingest("hr").err()).contains("--public");

        assertThat(tenant.find("walrus")).isEmpty();
        assertThat(tenant.findAs("walrus", "hr")).hasSize(2);
        ingest("hr/pay.md").expect(0);
        assertThat(tenant.find("walrus")).isEmpty();

        ingest("hr", "--public").expect(0);
        assertThat(tenant.find("walrus")).hasSize(2);
    }

    @Test
    void aFolderKeepsItsGroupsUnderANewPrefixAndLendsThemToNoOther() throws IOException {
        write("hr/pay.md", "walrus");
        write("wiki/pay.md", "penguin");
        ingest("hr", "--groups", "hr", "--prefix", "old/").expect(0);

        ingest("hr", "--prefix", "new/").expect(0);
        ingest("wiki").expect(0);

        assertThat(tenant.find("walrus")).isEmpty();
        assertThat(tenant.findAs("walrus", "hr")).containsExactlyInAnyOrder("old/pay.md", "new/pay.md");
        assertThat(tenant.find("penguin")).containsExactly("pay.md");
    }

    @Test
    void anotherFoldersDocumentIsNotReplacedUnlessThatFolderHasMoved() throws IOException {
        write("a/README.md", "walrus");
        write("b/README.md", "penguin");
        ingest("a").expect(0);

        Stack.Command refused = ingest("b", "--prune");

        refused.expect(1);
        assertThat(refused.err()).contains("--prefix", "--folder-name");
        assertThat(tenant.everything().each("/hits", "text")).containsExactly("walrus");

        String oldPath = root.resolve("a").toRealPath().toString();
        Files.move(root.resolve("a"), root.resolve("moved"));
        assertThat(ingest("moved", "--folder-name", oldPath).expect(0)).contains("1 unchanged");
        ingest("b", "--adopt").expect(0);
        assertThat(tenant.everything().each("/hits", "text")).containsExactly("penguin");
    }

    @Test
    void aMovedFolderAndADeletedFileKeepTheirGroups() throws IOException {
        write("hr/pay.md", "walrus");
        ingest("hr", "--groups", "hr").expect(0);
        Files.move(root.resolve("hr"), root.resolve("moved"));
        write("moved/new.md", "walrus, new");

        ingest("moved").expect(1);
        tenant.document("new.md").expect(404);
        ingest("moved", "--adopt").expect(0);
        List.of("pay.md", "new.md").forEach(id -> tenant.delete(id, "?wait=60s").expect(200));
        ingest("moved").expect(0);

        assertThat(tenant.find("walrus")).isEmpty();
        assertThat(tenant.findAs("walrus", "hr")).hasSize(2);
    }

    @Test
    void documentsThatAreStillQueuedCountToo() throws IOException {
        write("a/README.md", "walrus");
        write("b/README.md", "penguin");
        Shared.PROVIDER.hang();
        try {
            ingest("a", "--groups", "hr", "--no-wait").expect(0);
            write("a/new.md", "walrus, new");

            ingest("b", "--no-wait").expect(1);
            ingest("a", "--no-wait").expect(0);
        } finally {
            Shared.PROVIDER.heal();
        }

        await().until(() -> tenant.findAs("walrus", "hr").size() == 2);
        assertThat(tenant.find("walrus")).isEmpty();
    }

    private void write(String path, String text) throws IOException {
        Files.createDirectories(root.resolve(path).getParent());
        Files.writeString(root.resolve(path), text);
    }

    private Stack.Command ingest(String path, String... options) {
        Stream<String> start = Stream.of("ingest", root.resolve(path).toString(), "--collection", tenant.collection());
        return Shared.STACK.cli(tenant, Stream.concat(start, Stream.of(options)).toArray(String[]::new));
    }
}
