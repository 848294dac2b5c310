package dev.lastro.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Shared;
import dev.lastro.server.harness.Stack;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class PersonalDataTest {

    private final Stack stack = Shared.stack();
    private final Client tenant = Shared.mockTenant();
    private final Client admin = stack.admin().in(tenant.collection());

    @Test
    void textTitleAndMetadataAreRedactedAndCountedWhileIdsAndUrlsAreKept() {
        tenant.index(
                "ana@example.org",
                Map.of(
                        "text", "Walrus: CPF 529.982.247-25, ana@example.org, since 01/03/2025",
                        "title", "Call (11) 98888-1234",
                        "url", "https://example.org/52998224725",
                        "metadata",
                                Map.of(
                                        "owner",
                                        Map.of("mail", List.of("ana@example.org")),
                                        "cpf",
                                        52998224725L,
                                        "year",
                                        2024)));

        JsonNode hit = tenant.everything().json().at("/hits/0");

        assertThat(hit.get("text").asString()).isEqualTo("Walrus: CPF [CPF], [EMAIL], since 01/03/2025");
        assertThat(hit.get("title").asString()).isEqualTo("Call [PHONE]");
        assertThat(hit.get("metadata"))
                .isEqualTo(Client.JSON.readTree(
                        "{\"owner\": {\"mail\": [\"[EMAIL]\"]}, \"cpf\": \"[CPF]\", \"year\": 2024}"));
        assertThat(hit.get("url").asString()).endsWith("52998224725");
        assertThat(tenant.document("ana@example.org").json().get("redactions"))
                .isEqualTo(Client.JSON.readTree("{\"cpf\": 2, \"email\": 2, \"phone\": 1}"));
    }

    @Test
    void roleMailboxesStayByDefaultAndACollectionCanAllowMoreOrNothing() {
        tenant.index("a", Map.of("text", "Ask support@shop.example, ana@shop.example or ana@example.org"));
        assertThat(tenant.everything().text("/hits/0/text")).isEqualTo("Ask support@shop.example, [EMAIL] or [EMAIL]");

        stack.cli(tenant, "collections", "put", tenant.collection(), "--strict", "--allow", "example.org")
                .expect(0);
        assertThat(tenant.everything().text("/hits/0/text")).isEqualTo("Ask [EMAIL], [EMAIL] or [EMAIL]");

        tenant.index("a", Map.of("text", "Ask support@shop.example, ana@shop.example or ana@example.org"));
        assertThat(tenant.everything().text("/hits/0/text")).isEqualTo("Ask [EMAIL], [EMAIL] or ana@example.org");
        assertThat(admin.send("PUT", "", Map.of("redact", Map.of("allow", List.of("*@example.org"))))
                        .expect(400)
                        .text("/detail"))
                .contains("wildcard");
    }

    @Test
    void aPlaceholderIsNoSearchTerm() {
        tenant.index("a", Map.of("text", "The walrus is ana@example.org"));
        tenant.index("b", Map.of("text", "Send an email"));

        assertThat(tenant.find("email")).containsExactly("b");
        assertThat(tenant.find("<[EMAIL]>?")).isEmpty();
        assertThat(tenant.post("answers", Map.of("question", "Who is lee@example.org?"))
                        .text("/redacted/0"))
                .isEqualTo("email");
    }

    @Test
    void aFilterOnARedactedValueIsRefusedUnlessItsFieldIsExempt() {
        Map<String, Object> byOwner =
                Map.of("query", "walrus", "filter", Map.of("owner", Map.of("$in", List.of("ana@example.org"))));
        Map<String, Object> document = Map.of("text", "walrus", "metadata", Map.of("owner", "ana@example.org"));
        tenant.index("a", document);
        assertThat(tenant.post("search", byOwner).expect(400).text("/detail"))
                .contains("\"owner\"", "email", "exempt")
                .doesNotContain("ana@");

        stack.cli(tenant, "collections", "put", tenant.collection(), "--exempt", "owner")
                .expect(0);

        assertThat(tenant.index("a", document).text("/outcome"))
                .as("a resend brings back what was redacted")
                .isEqualTo("indexed");
        assertThat(tenant.search(byOwner).each("/hits", "document_id")).containsExactly("a");
    }

    @Test
    void addingAKindRedactsWhatIsAlreadyStoredInEveryGenerationAndTheCatalog() {
        String address = Stack.unique("stored") + "@example.org";
        assertThat(admin.send("PUT", "", Map.of("redact", false))
                        .expect(200)
                        .json()
                        .at("/redact/kinds"))
                .isEmpty();
        admin.post("catalog", Map.of("entries", List.of(Map.of("id", "a", "tenant", "*", "title", "By " + address))))
                .expect(200);
        tenant.index(
                "a",
                Map.of("text", "Write to " + address + " or 529.982.247-25", "metadata", Map.of("owner", address)));
        admin.send(
                        "PUT",
                        "golden",
                        Map.of(
                                "questions",
                                List.of(Map.of("question", address, "tenant", "t", "expected", List.of("a")))))
                .expect(200);
        admin.post("generations", Map.of()).expect(202);
        await().until(() -> admin.get("generations").each("/items", "state").contains("ready"));
        assertThat(tablesHolding(stack, address))
                .contains("documents", "document_texts", "passages", "catalog_entries", "golden_sets");

        admin.send("PUT", "", Map.of("redact", List.of("email"))).expect(200);

        await().untilAsserted(() -> assertThat(tablesHolding(stack, address)).isEmpty());
        assertThat(tenant.everything().each("/hits", "text")).containsExactly("Write to [EMAIL] or 529.982.247-25");
        assertThat(tenant.document("a").number("/redactions/email")).isEqualTo(2);
    }

    /** The tables with a row that has this in its text form or, for a column of bytes, in its bytes. */
    static List<String> tablesHolding(Stack stack, String secret) {
        return stack
                .sql(
                        "select relname from pg_class where relnamespace = 'public'::regnamespace and relkind in ('r', 'p') and not relispartition")
                .query(String.class)
                .list()
                .stream()
                .filter(table -> stack.sql("select exists (select from " + table
                                + " t where strpos(lower(t::text), ?) + strpos(t::text, ?) > 0)")
                        .params(secret.toLowerCase(Locale.ROOT), HexFormat.of().formatHex(secret.getBytes(UTF_8)))
                        .query(Boolean.class)
                        .single())
                .toList();
    }
}
