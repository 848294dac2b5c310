package dev.lastro.server.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Shared;
import dev.lastro.server.harness.Stack;
import dev.lastro.server.harness.Wire;
import dev.lastro.testing.provider.ProviderFault;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The main flow of each page. */
class PagesTest {
    private static final String MARKUP = "<img src=x onerror=alert(1)>";

    @RegisterExtension
    final Tab tab = new Tab();

    private final Stack stack = Shared.stack();
    private final String tenantName = Stack.unique("tenant");
    private final String collection = stack.newCollection(Map.of("model", "mock"));
    private final Client tenant = stack.tenant(tenantName).in(collection);
    private final Client admin = stack.admin().in(collection);

    @AfterEach
    void mend() {
        Shared.PROVIDER.heal();
        Shared.OTHER_PROVIDER.heal();
        admin.send("PUT", "/v1/lanes/bulk", Map.of("paused", false)).expect(200);
    }

    @Test
    void theOverviewShowsABacklogGrowAndDrain() {
        tab.signIn(admin, "overview");
        Locator depth = tab.card("Bulk lane").getByRole(AriaRole.FIGURE).first().locator("b");
        assertThat(tab.card("Workers")).containsText("of 12");

        tab.button("Pause the bulk lane").click();
        tab.agreeTo("Pause the bulk lane?");
        assertThat(tab.toast()).containsText("is pausing");
        assertThat(tab.card("Health")).containsText("The bulk lane is paused.");
        Assertions.assertThat(Wire.consumers(stack, "lastro.bulk")).isZero();
        tenant.send("PUT", "documents/a?lane=bulk", Map.of("text", "walrus")).expect(202);
        assertThat(depth).hasText(Pattern.compile("^[1-9]"));

        tab.button("Resume the bulk lane").click();
        tenant.awaitState("a", "indexed");
        assertThat(depth).hasText("0");
        assertThat(tab.card("Health")).not().containsText("paused");
    }

    @Test
    void deadLettersAreDealtWithSinglyBySelectionAndByCause() {
        Shared.PROVIDER.failInputsContaining("poison", ProviderFault.error(400, "invalid_request_error", MARKUP));
        List.of("a", "b", "c", "d", MARKUP).forEach(id -> tenant.index(id, Map.of("text", "poison " + id)));
        Shared.PROVIDER.heal();
        tab.signIn(admin, "letters?tenant=" + tenantName);

        tab.link(MARKUP).click();
        assertThat(tab.card("Failure")).containsText("poison " + MARKUP);
        assertThat(tab.card("Attempts and actions")).containsText("failed with model_rejected");
        tab.button("Discard this letter").click();
        tab.agreeTo("Discard 1 letter?");
        assertThat(tab.card("Attempts and actions")).containsText("discarded by the key admin-key");

        tab.link("← Dead letters").click();
        Locator boxes = tab.card("Letters").locator("tbody").getByRole(AriaRole.CHECKBOX);
        boxes.first().check();
        tab.press("Discard the selected letters");
        assertThat(tab.button("Cancel")).isFocused();
        tab.page().keyboard().press("Escape");
        assertThat(tab.button("Discard the selected letters")).isFocused();
        boxes.nth(1).check();
        tab.press("Discard the selected letters");
        tab.agreeTo("Discard 2 letters?");
        assertThat(boxes).hasCount(2);

        tab.button("Replay all model_rejected").click();
        tab.agreeTo("Replay 2 model_rejected letters?");
        assertThat(tab.card("By cause")).containsText("No dead letter matches");
        List.of("a", "b").forEach(id -> tenant.awaitState(id, "indexed"));
        assertThat(tenant.find("poison")).containsExactlyInAnyOrder("a", "b");
    }

    @Test
    void aRebuildIsWatchedRefusedByTheGateForcedAndRolledBack() {
        tenant.index("a", Map.of("text", "walrus"));
        Map<String, ?> unanswerable = Map.of("question", "walrus", "tenant", "mistyped", "expected", List.of("a"));
        admin.send("PUT", "golden", Map.of("questions", List.of(unanswerable))).expect(200);
        long old = admin.get("").number("/generation");
        Shared.OTHER_PROVIDER.hang();
        long rebuilt = admin.post("generations", Map.of("model", "other")).number("/generation");

        tab.signIn(admin, "collections");
        tab.link(collection).click();
        assertThat(tab.named(AriaRole.PROGRESSBAR, "Progress of generation " + rebuilt))
                .hasAttribute("aria-valuenow", "0");
        assertThat(tab.button("Switch")).isDisabled();
        Shared.OTHER_PROVIDER.release();

        tab.button("Switch").click();
        tab.agreeTo("Switch to generation " + rebuilt + "?");
        assertThat(tab.card("Generations")).containsText("The gate refused it.");
        assertThat(admin.get("").number("/generation")).isEqualTo(old);

        tab.button("Force the switch").click();
        tab.agreeTo("Force the switch to generation " + rebuilt + "?");
        tab.button("Roll back").click();
        assertThat(admin.get("").number("/generation")).isEqualTo(rebuilt);
        tab.agreeTo("Roll back to generation " + old + "?");
        assertThat(tab.named(AriaRole.ARTICLE, "Generation " + old)).containsText("active");
        assertThat(admin.get("").number("/generation")).isEqualTo(old);

        tab.button("Roll back").click();
        assertThat(tab.page().getByRole(AriaRole.DIALOG)).containsText("The quality gate refused it");
    }

    @Test
    void aSearchLeadsToItsDocumentAndWhatWasSentStaysText() {
        String id = "../" + MARKUP + "?#&";
        String url = "javascript:alert(1)";
        String text = "walrus <script>alert(1)</script>";
        tenant.index(id, Map.of("title", MARKUP, "text", text, "url", url, "groups", List.of("staff")));
        tab.page().setViewportSize(360, 740);
        tab.signIn(admin, "try?collection=" + collection + "&tenant=" + tenantName);

        tab.field("Query or question").fill("walrus");
        tab.field("Query or question").press("Enter");
        assertThat(tab.card("Results")).containsText("Nothing was found");
        assertThat(tab.field("Query or question")).isFocused();
        tab.field("Metadata filter").fill("{\"" + MARKUP + "\": {\"$near\": 1}}");
        tab.button("Search").click();
        assertThat(tab.alert("$near")).isVisible();
        tab.field("Metadata filter").clear();
        tab.field("Groups, one a line").fill("staff");
        tab.button("Search").click();

        assertThat(tab.card("Results")).containsText(text);
        assertThat(tab.card("Results")).containsText(url);
        assertThat(tab.card("Results").getByRole(AriaRole.LINK)).hasText(new String[] {id});
        assertThat(tab.card("Trace")).containsText("retrieve");
        assertThat(tab.page().evaluate("document.documentElement.scrollWidth")).isEqualTo(360);

        tab.link(id).click();
        assertThat(tab.named(AriaRole.HEADING, id)).isFocused();
        assertThat(tab.card("State")).containsText("staff");
        assertThat(tab.card("Passages")).containsText(text);
        assertThat(tab.page().locator("main img, main script")).hasCount(0);
    }

    @Test
    void aFileThatWasPartlyReadSaysWhatWasLeftOut() {
        String mail = """
                Subject: Bells
                MIME-Version: 1.0
                Content-Type: multipart/mixed; boundary=b

                --b

                The prices are attached.
                --b
                Content-Type: application/zip; name="%s.zip"
                Content-Transfer-Encoding: base64

                UEsFBgAAAAAAAAAAAAAAAAAAAAAAAA==
                --b--
                """.formatted(MARKUP);
        tenant.send("PUT", "files/bells.eml?wait=60s", mail.getBytes(UTF_8)).expect(200);

        tab.signIn(admin, "collections?name=" + collection + "&tenant=" + tenantName);
        assertThat(tab.card("Documents")).containsText("Partly read");
        tab.link("bells.eml").click();

        assertThat(tab.card("State")).containsText("attachment_unread");
        assertThat(tab.card("State")).containsText(MARKUP);
        assertThat(tab.page().locator("main img")).hasCount(0);
    }
}
