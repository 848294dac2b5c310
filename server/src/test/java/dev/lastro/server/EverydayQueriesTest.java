package dev.lastro.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Reply;
import dev.lastro.server.harness.Shared;
import dev.lastro.server.harness.Stack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What people type, against the default model and settings. */
class EverydayQueriesTest {

    private static final Map<String, String> TEXTS = Map.ofEntries(
            Map.entry("ai", "Our AI policy says which assistants staff may use."),
            Map.entry("travel", "The travel policy covers trains and hotels, and this policy is reviewed each year."),
            Map.entry("it", "IT replaces a laptop within two days."),
            Map.entry("pronoun", "Keep it dry, and clean it when it is dirty."),
            Map.entry("cpp", "The engine is written in C++ for speed."),
            Map.entry("csharp", "The editor is written in C# for comfort."),
            Map.entry("c", "The driver is written in C for size."),
            Map.entry(
                    "option",
                    "Set skip_row_check to false in the options of the converter, and run the whole job once more."),
            Map.entry("rows", "Check each row. Skip a row that fails the check. Row check, row skip."),
            Map.entry("shared", "Shared folders are backed up nightly."),
            Map.entry("folders", "Folders shared with guests expire."),
            Map.entry("korean", "서울에서는 주문하신 상품을 배송 후 삼십 일 이내에 반품할 수 있습니다."),
            Map.entry("turkish", "Ürünü ILIK suyla yıkayın ve doğrudan güneş ışığında kurutmayın."),
            Map.entry("arabic", "تشمل أسعار المنتجات ضريبة القيمة المضافة ورسوم التوصيل."),
            Map.entry("greek", "Η εγγύηση ισχύει για δύο χρόνια από την ημέρα της αγοράς."),
            Map.entry("russian", "Оплатите счёт в течение пяти рабочих дней после заказа."));

    private static Client tenant;

    @BeforeAll
    static void index() {
        tenant = Shared.stack().newTenant();
        tenant.batch(
                        "?wait=60s",
                        TEXTS.entrySet().stream()
                                .map(text -> Map.of("id", text.getKey(), "text", text.getValue()))
                                .toList())
                .expect(200);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            AI policy          | ai
            IT                 | it
            C++                | cpp
            C#                 | csharp
            C                  | c
            skip_row_check     | option
            "shared folders"   | shared
            "folders shared"   | folders
            서울               | korean
            ılık               | turkish
            اسعار              | arabic
            εγγυηση            | greek
            счет               | russian
            """)
    void theRightDocumentIsFirstByKeywordsAndInHybrid(String query, String id) {
        for (String mode : List.of("keyword", "hybrid")) {
            assertThat(tenant.search(Map.of("query", query, "mode", mode)).text("/hits/0/document_id"))
                    .as(mode)
                    .isEqualTo(id);
        }
    }

    @Test
    void aPhraseIsRequiredByKeywordsAndOnlyPreferredInHybrid() {
        assertThat(tenant.find("\"shared folders\" guests")).containsExactly("shared");
        assertThat(tenant.find("\"nightly folders\"")).isEmpty();
        assertThat(tenant.search(Map.of("query", "\"shared folders\"", "k", 2)).each("/hits", "document_id"))
                .containsExactly("shared", "folders");
    }

    @ParameterizedTest
    @ValueSource(strings = {"hybrid", "vector"})
    void relevanceTellsAParaphraseFromAnotherSubject(String mode) {
        assertThat(tenant.search(Map.of("query", "how soon do I get a new laptop?", "mode", mode, "min_relevance", 0.3))
                        .each("/hits", "document_id"))
                .containsExactly("it");
        assertThat(tenant.search(Map.of("query", "lemon cake recipe", "mode", mode, "min_relevance", 0.3))
                        .each("/hits", "document_id"))
                .isEmpty();
    }

    @Test
    void aRedactedAddressMatchesNobodyElsesAndTheReplySaysSo() {
        Client people = Shared.stack().newTenant();
        people.index("other", Map.of("text", "Write to rui.costa@example.org about the invoice."));

        Reply reply = people.search(Map.of("query", "ana.lima@example.org"));

        assertThat(reply.each("/hits", "document_id")).isEmpty();
        assertThat(reply.text("/redacted/0")).isEqualTo("email");
    }

    @Test
    void anOrderNumberThatPassesForACpfIsFoundByItselfAndNobodysCpfIs() {
        Client shop = Shared.stack().newTenant();
        shop.index("order", Map.of("text", "Pedido 52998224725 enviado."));
        shop.index("person", Map.of("text", "A cliente tem o CPF 52998224725."));

        Reply reply = shop.search(Map.of("query", "52998224725"));

        assertThat(reply.each("/hits", "document_id")).containsExactly("order");
        assertThat(reply.text("/redacted/0")).isEqualTo("cpf");
        assertThat(reply.text("/usage/embedding_tokens")).isEqualTo("0");
    }

    @Test
    void aCollectionThatFillsWithPortugueseGetsAdviceAndStaysWell(@TempDir Path folder) throws IOException {
        String collection = Shared.stack().newCollection(Map.of());
        Client writer = Shared.stack().newTenant().in(collection);
        for (int i = 0; i < 12; i++) {
            Files.writeString(
                    folder.resolve(i + ".txt"),
                    "A troca do produto número " + i + " é aceita em trinta dias após a compra.");
        }
        String command = "lastro rebuild --collection " + collection + " --model multilingual";

        Stack.Command ingest = Shared.STACK.cli(writer, "ingest", "--collection", collection, folder.toString());

        assertThat(ingest.err()).containsOnlyOnce(command).contains("Portuguese");
        assertThat(Shared.STACK
                        .newTenant()
                        .in(collection)
                        .typed()
                        .collection(collection)
                        .advice())
                .isEmpty();
        await().untilAsserted(() ->
                assertThat(Shared.STACK.cli(writer, "status").out()).containsOnlyOnce(command));
        assertThat(Shared.STACK.admin().typed().admin().status().warnings())
                .noneMatch(warning -> warning.contains(command));
    }
}
