package dev.lastro.server.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Shared;
import dev.lastro.server.harness.Stack;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What the page says of an action on letters is what happens. */
class LettersTest {

    @RegisterExtension
    final Tab tab = new Tab();

    private final Stack stack = Shared.stack();
    private final String tenantName = Stack.unique("tenant");
    private final Client tenant = stack.tenant(tenantName).in(stack.newCollection(Map.of("model", "mock")));

    @AfterEach
    void discardTheLetters() {
        stack.admin()
                .post("/v1/dead-letters/discard", Map.of("tenant", tenantName))
                .expect(200);
    }

    @Test
    void aDiscardSaysThatAHiddenDocumentStaysHiddenAndBackClosesItsDialog() {
        String letter = conflict(Map.of("text", "walrus", "version", 1, "groups", List.of("board")));
        tab.signIn(stack.admin(), "letters?tenant=" + tenantName);
        tab.link("a").click();

        tab.press("Discard this letter");
        assertThat(tab.page().getByRole(AriaRole.DIALOG))
                .containsText("1 document that a failed write has hidden stays hidden");
        tab.page().goBack();

        assertThat(tab.page().getByRole(AriaRole.DIALOG)).hasCount(0);
        stack.admin().get("/v1/dead-letters/" + letter).expect(200);
    }

    @Test
    void aLetterWithNoMessageCanOnlyBeDiscarded() {
        String letter = conflict(Map.of("text", "seal", "version", 1));
        // As release 0.1.0 left a letter whose document was deleted.
        stack.sql("update letters set body = null where tenant = ?")
                .param(tenantName)
                .update();
        tab.signIn(stack.admin(), "letters?id=" + letter);

        assertThat(tab.card("Failure")).containsText("holds no message");
        assertThat(tab.button("Replay this letter")).isDisabled();
        assertThat(tab.button("Download")).isDisabled();
        assertThat(tab.button("Discard this letter")).isEnabled();
        assertThat(stack.admin()
                        .post("/v1/dead-letters/replay", Map.of("tenant", tenantName, "dry_run", true))
                        .number("/count"))
                .isZero();
    }

    @Test
    void discardingAllOfTheLastPageLeadsToTheFirst() {
        Stream.of("walrus", "seal")
                .forEach(text -> tenant.batch(
                        "?wait=60s",
                        IntStream.range(0, 52)
                                .mapToObj(i -> Map.of("id", "d" + i, "text", text, "version", 1))
                                .toList()));
        tab.signIn(stack.admin(), "letters?tenant=" + tenantName);
        Locator rows = tab.card("Letters").locator("tbody tr");

        tab.link("Next page").click();
        assertThat(rows).hasCount(2);
        tab.field("Select all on this page").check();
        tab.press("Discard the selected letters");
        tab.agreeTo("Discard 2 letters?");

        assertThat(rows).hasCount(50);
    }

    private String conflict(Map<String, ?> second) {
        tenant.index("a", Map.of("text", "walrus", "version", 1));
        tenant.index("a", second);
        return stack.admin().get("/v1/dead-letters?tenant=" + tenantName).text("/items/0/id");
    }
}
