package dev.lastro.server.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.options.AriaRole;
import dev.lastro.server.harness.Node;
import dev.lastro.server.harness.Shared;
import dev.lastro.server.harness.Stack;
import dev.lastro.testing.provider.MockProvider;
import dev.lastro.testing.provider.MockProviderMain;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The console on an API of its own, which has a chat model, and a database user whose loss troubles no other test. */
class ReplicaTest {
    private static final String WARRANTY = "The warranty of a bicycle lasts 12 months from delivery.";

    @RegisterExtension
    final Tab tab = new Tab();

    private final Stack stack = Shared.stack();
    private final String tenant = Stack.unique("tenant");
    private final String collection = stack.newCollection(Map.of("model", "mock"));

    @AfterEach
    void dropTheRole() {
        stack.sql("drop role if exists console").update();
    }

    @Test
    void anAnswerCitesItsEvidenceAndWhatCannotBeRefreshedIsMarkedStale() {
        stack.tenant(tenant).in(collection).index("warranty", Map.of("text", WARRANTY));
        stack.sql("create role console superuser login password 'console'").update();
        try (MockProvider chat = MockProvider.start();
                Node api = stack.start(
                        "api",
                        "spring.datasource.username=console",
                        "spring.datasource.password=console",
                        "lastro.models.chat.type=openai-chat",
                        "lastro.models.chat.url=" + chat.url(),
                        "lastro.models.chat.model=chat",
                        "lastro.answers.model=chat",
                        "lastro.answers.timeout=80s")) {
            chat.chatBy(MockProviderMain::quote);
            tab.signIn(stack.admin().at(api.url()), "try?collection=" + collection + "&tenant=" + tenant);
            askAndFollowTheCitation();

            tab.link("Overview").click();
            assertThat(tab.card("Cost today")).containsText("tokens");
            loseAndRegainPostgres();
        }

        assertThat(tab.alert("The API cannot be reached.")).isVisible();
        assertThat(tab.card("Health")).hasText("The state of the index is not known.");
        assertThat(tab.page().locator("[data-stale]").getByLabel("Live lane").first())
                .isVisible();
    }

    private void askAndFollowTheCitation() {
        tab.field("Query or question").fill("How long is the warranty of a bicycle?");
        tab.button("Ask").click();
        assertThat(tab.card("Answer")).containsText("lasts 12 months from delivery [1].");
        assertThat(tab.card("Trace")).containsText("generate");

        assertThat(tab.card("Claims")).containsText("lasts 12 months from delivery");
        tab.card("Answer").getByLabel("Go to passage 1").press("Enter");
        assertThat(tab.card("Evidence").getByRole(AriaRole.ARTICLE)).isFocused();
        assertThat(tab.card("Evidence").locator("mark")).hasText(WARRANTY);
    }

    private void loseAndRegainPostgres() {
        stack.sql("alter role console nologin").update();
        stack.sql("select pg_terminate_backend(pid) from pg_stat_activity where usename = 'console'")
                .query()
                .listOfRows();
        assertThat(tab.card("Health")).containsText("PostgreSQL is down");
        assertThat(tab.card("Cost today")).containsText("Stale since");
        assertThat(tab.page().locator("[data-stale]").getByLabel("Workers").first())
                .isVisible();

        stack.sql("alter role console login").update();
        assertThat(tab.page().locator("[data-stale]")).hasCount(0);
    }
}
