package dev.lastro.server.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.Response;
import com.sun.net.httpserver.HttpServer;
import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Shared;
import dev.lastro.server.harness.Stack;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SessionTest {
    @RegisterExtension
    final Tab tab = new Tab();

    private final Stack stack = Shared.stack();
    private final String tenantName = Stack.unique("tenant");

    @AfterEach
    void discardTheLetters() {
        stack.admin()
                .post("/v1/dead-letters/discard", Map.of("tenant", tenantName))
                .expect(200);
    }

    @Test
    void onlyAnOperatorsKeySignsInAndSigningOutForgetsIt() {
        tab.page().navigate(stack.api().url() + "/console");
        tab.offer("mistyped");
        assertThat(tab.alert("unknown or has been revoked")).isVisible();
        tab.offer(stack.newTenant().key());
        assertThat(tab.alert("may only read and write")).isVisible();

        tab.offer(Stack.ADMIN_KEY);
        assertThat(tab.card("Live lane")).isVisible();
        tab.button("Use the dark theme").click();
        tab.button("Sign out").click();

        assertThat(tab.field("API key")).isFocused();
        assertThat(tab.page().locator("html")).hasCSS("color-scheme", "dark");
        assertThat((String) tab.page().evaluate("JSON.stringify([sessionStorage, localStorage, document.cookie])"))
                .doesNotContain(Stack.ADMIN_KEY);
    }

    @Test
    void signingInAndOutGiveFeedbackWhileTheApiHangs() {
        tab.signIn(stack.admin(), "overview");
        tab.page().route("**/*", unanswered -> {});

        tab.button("Sign out").click();
        tab.offer(Stack.ADMIN_KEY);

        assertThat(tab.button("Signing in…")).isVisible();
    }

    @Test
    void anObserverLooksWithoutActingUntilTheKeyIsRevoked() {
        String letter = deadLetter();
        Client observer = stack.key(Map.of("tenant", "*", "roles", List.of("observe")));

        tab.signIn(observer, "letters?id=" + letter);
        assertThat(tab.card("Failure")).containsText("version_conflict");
        assertThat(tab.button("Discard this letter")).isDisabled();
        tab.button("Discard this letter").press("Enter");
        assertThat(tab.toast()).containsText("needs an admin key");
        tab.link("Try it").click();
        assertThat(tab.button("Search")).isDisabled();

        stack.admin()
                .send("DELETE", "/v1/keys/" + observer.get("/v1/keys/self").text("/id"), null)
                .expect(204);
        assertThat(tab.alert("You were signed out")).isVisible();
        assertThat(tab.field("API key")).isVisible();
    }

    @Test
    void aPageOfAnotherOriginCannotActForASignedInOperator() throws IOException {
        String letter = deadLetter();
        String discard = stack.api().url() + "/v1/dead-letters/discard";
        tab.signIn(stack.admin(), "letters?id=" + letter);
        // Another port of the same host is the hardest case: a browser would send it even SameSite cookies.
        HttpServer elsewhere = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        elsewhere.createContext("/", exchange -> {
            exchange.getResponseHeaders().set("Content-Type", "text/html");
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        elsewhere.start();
        Page page = tab.page();
        try {
            page.navigate("http://127.0.0.1:" + elsewhere.getAddress().getPort());
        } finally {
            elsewhere.stop(0);
        }
        Map<String, String> request =
                Map.of("url", discard, "body", "{\"ids\": [" + letter + "]}", "key", Stack.ADMIN_KEY);

        Object withHeader = page.evaluate("""
                ({url, body, key}) => fetch(url, {method: 'POST', body, headers: {Authorization: 'Bearer ' + key}})
                    .then(() => 'sent', () => 'blocked')""", request);
        Response byForm = page.waitForResponse(discard, () -> page.evaluate("""
                ({url}) => {
                    const form = Object.assign(document.createElement('form'), {method: 'POST', action: url});
                    document.body.append(form);
                    form.submit();
                }""", request));

        assertThat(withHeader).isEqualTo("blocked");
        assertThat(byForm.status()).isEqualTo(401);
        stack.admin().get("/v1/dead-letters/" + letter).expect(200);
        page.waitForURL(discard);
        page.navigate(stack.api().url() + "/console");
        assertThat(tab.button("Sign out")).isVisible();
    }

    private String deadLetter() {
        Client tenant = stack.tenant(tenantName).in(stack.newCollection(Map.of("model", "mock")));
        tenant.index("a", Map.of("text", "one", "version", 1));
        tenant.index("a", Map.of("text", "another", "version", 1));
        return stack.admin().get("/v1/dead-letters?tenant=" + tenantName).text("/items/0/id");
    }
}
