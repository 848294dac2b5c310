package dev.lastro.server.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.JSHandle;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.FilePayload;
import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Shared;
import dev.lastro.server.harness.Stack;
import dev.lastro.testing.provider.ProviderFault;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What a new user and an admin do in the browser. */
class AdministrationTest {

    @RegisterExtension
    final Tab tab = new Tab();

    private final Stack stack = Shared.stack();
    private final String tenantName = Stack.unique("tenant");

    @AfterEach
    void mend() {
        Shared.PROVIDER.heal();
        Shared.OTHER_PROVIDER.heal();
    }

    @Test
    void aCollectionIsCreatedFilledWithFilesSearchedAndDeleted() {
        String collection = Stack.unique("handbook");
        tab.signIn(stack.admin(), "collections");
        tab.field("Name").fill(collection + " ");
        tab.field("Model").selectOption("mock");
        tab.press("Create the collection");
        assertThat(tab.card("Documents")).containsText("Drop files above");

        JSHandle dropped = tab.page().evaluateHandle("""
      () => {
        const transfer = new DataTransfer();
        transfer.items.add(new File(['# Trocas\\n\\nA morsa troca em 30 dias.'], 'política #1.md'));
        return transfer;
      }""");
        tab.page().locator(".drop").dispatchEvent("drop", Map.of("dataTransfer", dropped));
        assertThat(tab.named(AriaRole.LIST, "Uploads")).containsText("política #1.md indexed");
        tab.field("Drop files here, or choose them")
                .setInputFiles(new FilePayload("zeros.bin", "application/octet-stream", new byte[100]));
        assertThat(tab.named(AriaRole.LIST, "Uploads")).containsText("zeros.bin failed");

        tab.link("Try a search").click();
        tab.field("Query or question").fill("morsa");
        tab.button("Search").click();
        assertThat(tab.card("Results")).containsText("troca em 30 dias");

        tab.link("Collections").click();
        tab.link(collection).click();
        tab.press("Delete the collection");
        assertThat(tab.page().getByRole(AriaRole.DIALOG)).containsText("1 document of 1 tenant");
        tab.agreeTo("Delete " + collection + "?");
        assertThat(tab.toast()).containsText("are gone");
        stack.admin().in(collection).get("").expect(404);
    }

    @Test
    void aRebuildIsStartedWithAListedModelAndSaysWhyItWaits() {
        String collection = stack.newCollection(Map.of("model", "mock"));
        stack.tenant(tenantName).in(collection).index("a", Map.of("text", "walrus"));
        Shared.OTHER_PROVIDER.failAll(ProviderFault.error(401, "invalid_api_key", "The key has expired"));
        tab.signIn(stack.admin(), "collections?name=" + collection);

        tab.field("Model").selectOption("other");
        tab.press("Start a rebuild");
        tab.agreeTo("Rebuild with other?");
        assertThat(tab.card("Generations")).containsText("It is waiting for its model.");

        Shared.OTHER_PROVIDER.heal();
        assertThat(tab.button("Switch")).isEnabled();
    }

    @Test
    void aKeyIsShownOnceAndRevoked() {
        tab.signIn(stack.admin(), "keys");
        tab.field("Name").fill(tenantName);
        tab.field("Tenant").fill(tenantName);
        tab.field("Groups, one a line").fill("Sales, EMEA\nstaff");
        tab.press("Create the key");
        Client made = stack.client(tab.page().locator("code.secret").innerText());
        assertThat(made.get("/v1/keys/self").text("/groups/0")).isEqualTo("Sales, EMEA");

        tab.link("Overview").click();
        tab.link("Keys").click();
        tab.press("Revoke " + tenantName);
        assertThat(tab.page().locator("main")).not().containsText(made.key());
        tab.agreeTo("Revoke " + tenantName + "?");
        assertThat(tab.toast()).containsText("is revoked");
        made.get("/v1/keys/self").expect(401);
    }

    @Test
    void theTenantWithTheLargestBacklogComesFirstAndIsErased() {
        String collection = stack.newCollection(Map.of("model", "mock"));
        String flooding = tenantName + "-z";
        stack.tenant(tenantName + "-a").in(collection).index("a", Map.of("text", "walrus"));
        Shared.PROVIDER.hangOn("flood");
        stack.tenant(flooding).in(collection).put("a", Map.of("text", "flood")).expect(202);
        tab.signIn(stack.admin(), "tenants?find=" + tenantName + "-");
        Locator names = tab.card("All tenants").locator("tbody b");
        assertThat(names).hasText(new String[] {flooding, tenantName + "-a"});

        tab.press("Erase " + flooding);
        tab.agreeTo("Erase " + flooding + "?");

        assertThat(names).hasText(new String[] {tenantName + "-a"});
    }
}
