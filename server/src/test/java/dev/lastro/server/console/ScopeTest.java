package dev.lastro.server.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Shared;
import dev.lastro.server.harness.Stack;
import java.text.Normalizer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A page shows whose documents it shows, and finds them by what a person types. */
class ScopeTest {

    @RegisterExtension
    final Tab tab = new Tab();

    private final Stack stack = Shared.stack();
    private final String tenantName = Stack.unique("tenant");
    private final String collection = stack.newCollection(Map.of("model", "mock"));
    private final Client tenant = stack.tenant(tenantName).in(collection);

    @Test
    void resultsNameTheirScopeAndGoWhenItChanges() {
        String other = Stack.unique("other");
        tenant.index(
                "a",
                Map.of(
                        "text",
                        "walrus of the first",
                        "groups",
                        List.of("CN=Board,DC=acme"),
                        "metadata",
                        Map.of("year", 2031)));
        stack.tenant(other).in(collection).index("a", Map.of("text", "walrus of the second"));
        tab.signIn(stack.admin(), "try?collection=" + collection + "&tenant=" + tenantName);

        tab.field("Groups, one a line").fill("CN=Board,DC=acme");
        search();
        assertThat(tab.card("Results")).containsText("of the first");
        assertThat(tab.card("Results")).containsText("\"year\":2031");
        assertThat(main()).containsText("as " + tenantName + ", with the groups CN=Board,DC=acme");

        tab.field("Tenant").fill(other);
        tab.field("Tenant").blur();
        assertThat(tab.card("Results")).hasCount(0);
        search();
        assertThat(tab.card("Results")).containsText("of the second");

        tab.page().goBack();
        assertThat(tab.field("Tenant")).hasValue(tenantName);
        assertThat(tab.card("Results")).hasCount(0);
    }

    @Test
    void aSearchAsAMistypedTenantLeavesNoMarkOnTheCollection() {
        tenant.index("a", Map.of("text", "walrus"));
        tab.signIn(stack.admin(), "try?collection=" + collection + "&tenant=a-mistyped");
        tab.field("Metadata filter").fill("{\"year\": 1}");
        search();
        assertThat(tab.card("Results")).containsText("This tenant has no documents here");
        assertThat(tab.link("Add some")).isVisible();

        tab.link("Collections").click();
        tab.link(collection).click();
        assertThat(tab.field("Tenant")).hasValue(tenantName);
        assertThat(tab.link("a")).isVisible();

        tab.link("Try a search").click();
        assertThat(tab.field("Metadata filter")).isEmpty();
        assertThat(tab.field("Tenant")).hasValue(tenantName);
    }

    @Test
    void anIdIsFoundWhateverItsAccentsAndAPastedSpace() {
        String stored = Normalizer.normalize("férias.md", Normalizer.Form.NFD);
        List.of(stored, "other.md").forEach(id -> tenant.index(id, Map.of("text", "walrus")));
        tab.signIn(stack.admin(), "collections?name=" + collection + "&tenant=" + tenantName);

        tab.page().locator("[name=prefix]").fill(" férias.md ");
        tab.button("Look up").click();

        assertThat(tab.card("Documents").locator("tbody a")).hasText(new String[] {stored});
    }

    @Test
    void aRangeOfMarksLinksToItsPassages() {
        tab.signIn(stack.admin(), "overview");

        Object links = tab.page().evaluate("""
      async () => {
        const { answerCards } = await import('/console/try/answer.js');
        const citations = [1, 2, 3].map((number) => ({ number }));
        const reply = { status: 'answered', answer: 'In 2 days [1-3].', citations, degraded: [], claims: [], evidence: [] };
        return [...answerCards(reply, {})[0].querySelectorAll('button')].map((link) => link.textContent);
      }""");

        assertThat(links).isEqualTo(List.of("1", "3"));
    }

    private void search() {
        tab.field("Query or question").fill("walrus");
        tab.button("Search").click();
    }

    private Locator main() {
        return tab.page().locator("main");
    }
}
