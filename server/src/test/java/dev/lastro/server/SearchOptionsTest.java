package dev.lastro.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import dev.lastro.client.model.Hit;
import dev.lastro.client.model.SearchMode;
import dev.lastro.client.model.SearchRequest;
import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Reply;
import dev.lastro.server.harness.Shared;
import dev.lastro.server.harness.Stack;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Paging, collapsing, neighbours and filters, over a seeded corpus whose words are as uneven as a language's. */
class SearchOptionsTest {

    private static final int DOCUMENTS = 2_500;
    private static final int VOCABULARY = 400;
    private static final Random RANDOM = new Random(16);

    private static final Map<String, List<String>> WORDS = new HashMap<>();
    private static Client tenant;
    private static String tenantName;

    @BeforeAll
    static void index() {
        tenantName = Stack.unique("tenant");
        tenant = Shared.stack()
                .tenant(tenantName)
                .in(Shared.STACK.newCollection(Map.of("model", "mock", "language", "simple")));
        for (int from = 0; from < DOCUMENTS; from += 500) {
            IntStream.range(from, from + 500).forEach(i -> WORDS.put("d" + i, words(3 + RANDOM.nextInt(40))));
            tenant.batch(
                            "?wait=120s",
                            IntStream.range(from, from + 500)
                                    .mapToObj(i -> Map.of("id", "d" + i, "text", String.join(" ", WORDS.get("d" + i))))
                                    .toList())
                    .expect(200);
        }
        await().until(() -> Shared.STACK
                .sql("select exists (select from term_counts where tenant = ? and passages = ?)")
                .params(tenantName, DOCUMENTS)
                .query(Boolean.class)
                .single());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5, 15, 60})
    void keywordSearchGivesTheScoresOfExhaustiveBm25(int length) {
        for (int i = 0; i < 15; i++) {
            List<String> query = words(length);

            List<Hit> hits = search(
                    tenant, SearchRequest.builder(String.join(" ", query)).mode(SearchMode.KEYWORD));

            assertThat(hits.stream().mapToDouble(Hit::score).toArray())
                    .as(query.toString())
                    .containsExactly(exhaustive(Set.copyOf(query)), within(1e-9));
        }
    }

    @ParameterizedTest
    @EnumSource(SearchMode.class)
    void pagesOfAnySizeNeitherRepeatNorSkip(SearchMode mode) {
        String query = word(1) + " " + word(30);

        List<Hit> byHundreds = pages(query, mode, 100, 1_000);

        assertThat(byHundreds)
                .hasSize(1_000)
                .isSortedAccordingTo(Comparator.comparingDouble(Hit::score).reversed())
                .extracting(Hit::passageId)
                .doesNotHaveDuplicates();
        assertThat(pages(query, mode, 7, 70)).isEqualTo(byHundreds.subList(0, 70));
    }

    @ParameterizedTest
    @EnumSource(SearchMode.class)
    void collapsingReachesPastADocumentThatFillsTheFirstRounds(SearchMode mode) {
        Client own = Shared.mockTenant();
        own.index(
                "long",
                Map.of(
                        "text",
                        IntStream.range(0, 220)
                                .mapToObj(i -> "# Walrus " + i + "\n\nwalrus walrus")
                                .collect(Collectors.joining("\n\n"))));
        own.index("short", Map.of("text", "One walrus among many other animals of the cold northern sea"));
        own.index("hidden", Map.of("text", "walrus", "groups", List.of("hr")));
        SearchRequest.Builder request =
                SearchRequest.builder("walrus").mode(mode).collapse(SearchRequest.Collapse.DOCUMENT);

        assertThat(search(own, request)).extracting(Hit::documentId).containsExactly("long", "short");
        assertThat(search(own, request.offset(1))).extracting(Hit::documentId).containsExactly("short");
    }

    @Test
    void neighboursAndHighlightsComeFromTheHitsOwnDocumentAlsoOutOfTheCache() {
        Client own = Shared.stack()
                .newTenant()
                .in(Shared.STACK.newCollection(Map.of("model", "mock", "search_cache_seconds", 60)));
        own.index(
                "a",
                Map.of(
                        "text",
                        "# One\n\nfirst\n\n# Two\n\n🙂 walruses\n\n# Three\n\nthird\n\n# Four\n\nfourth\n\n# Five\n\nfifth"));
        own.index("b", Map.of("text", "another document"));
        Map<String, Object> request = Map.of("query", "walrus", "mode", "keyword", "neighbours", 2, "highlight", true);

        for (String cache : List.of("miss", "results")) {
            Reply reply = own.search(request);

            assertThat(reply.text("/cache")).isEqualTo(cache);
            assertThat(reply.json().at("/hits/0/before").valueStream().map(JsonNode::asString))
                    .containsExactly("# One\n\nfirst");
            assertThat(reply.json().at("/hits/0/after").valueStream().map(JsonNode::asString))
                    .containsExactly("# Three\n\nthird", "# Four\n\nfourth");
            assertThat(reply.json().at("/hits/0/highlights").toString()).isEqualTo("[{\"start\":9,\"end\":17}]");
        }
        assertThat(own.search(Map.of("query", "walrus")).json().at("/hits/0").propertyNames())
                .doesNotContain("before", "after", "highlights");
        assertThat(Shared.STACK
                        .cli(
                                own,
                                "search",
                                "--collection",
                                own.collection(),
                                "walrus",
                                "-k",
                                "1",
                                "--highlight",
                                "--neighbours",
                                "1")
                        .expect(0))
                .contains("**walruses**", "before: # One first");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"at": {"$gte": "2030-03-01T12:00:00Z"}}         | fraction zone
            {"at": {"$lt": "2030-03-01T12:00:00Z"}}          | day impossible
            {"at": "2030-03-01T13:00:00.000+01:00"}          | zone
            {"at": {"$nin": ["2030-03-01T12:00:00Z"]}}       | day fraction impossible
            {"$id": "zone"}                                  | zone
            {"$id": {"$in": ["day", "hidden", "none"]}}      | day
            {"$id": {"$gte": "f", "$lt": "j"}}               | fraction impossible
            """)
    void aFilterComparesTimestampsAsInstantsAndMayNameTheId(String filter, String ids) {
        Client own = Shared.mockTenant();
        Map.of(
                        "fraction",
                        "2030-03-01T12:00:00.250Z",
                        "zone",
                        "2030-03-01T09:00:00-03:00",
                        "day",
                        "2030-02-28",
                        "impossible",
                        "2030-02-30T00:00:00Z")
                .forEach((id, at) -> own.index(id, Map.of("text", "walrus", "metadata", Map.of("at", at))));
        own.index("hidden", Map.of("text", "walrus", "groups", List.of("hr")));

        assertThat(search(own, SearchRequest.builder("walrus").filter(filter)))
                .extracting(Hit::documentId)
                .containsExactlyInAnyOrder(ids.split(" ", -1));
    }

    @ParameterizedTest
    @CsvSource({
        "offset, 991",
        "offset, -1",
        "offset, 2147483647",
        "neighbours, 4",
        "min_relevance, 1.5",
        "collapse, '\"title\"'"
    })
    void anOptionOutOfRangeIsRefusedByName(String field, String value) {
        Reply reply = tenant.post("search", "{\"query\": \"a\", \"%s\": %s}".formatted(field, value))
                .expect(400);

        assertThat(reply.text("/detail")).contains(field);
    }

    @Test
    void statisticsFollowDeletesAndASearchNeedsNone() {
        String name = Stack.unique("tenant");
        Client own = Shared.stack().tenant(name).in(Shared.STACK.newCollection(Map.of("model", "mock")));
        Callable<List<String>> counted = () -> Shared.STACK
                .sql("select term from term_frequencies where tenant = ?")
                .param(name)
                .query(String.class)
                .list();
        List.of("a", "b").forEach(id -> own.index(id, Map.of("text", "narwhal")));
        await().until(counted, List.of("narwhal")::equals);

        own.delete("a", "?wait=60s");

        await().until(counted, List::isEmpty);
        assertThat(own.find("narwhal")).containsExactly("b");
    }

    private static List<Hit> pages(String query, SearchMode mode, int size, int total) {
        return IntStream.iterate(0, offset -> offset < total, offset -> offset + size)
                .mapToObj(offset -> search(
                        tenant, SearchRequest.builder(query).mode(mode).k(size).offset(offset)))
                .flatMap(List::stream)
                .toList();
    }

    private static List<Hit> search(Client as, SearchRequest.Builder request) {
        return as.typed().collection(as.collection()).search(request.build()).hits();
    }

    private static double[] exhaustive(Set<String> query) {
        double average = WORDS.values().stream().mapToInt(List::size).average().orElseThrow();
        Map<String, Double> scores = new HashMap<>();
        for (String word : query) {
            long having = WORDS.values().stream()
                    .filter(words -> words.contains(word))
                    .count();
            double idf = Math.log(1 + (DOCUMENTS - having + 0.5) / (having + 0.5));
            WORDS.forEach((id, words) -> {
                int count = Collections.frequency(words, word);
                scores.merge(
                        id, idf * count * 2.2 / (count + 1.2 * (0.25 + 0.75 * words.size() / average)), Double::sum);
            });
        }
        return scores.values().stream()
                .filter(score -> score > 0)
                .sorted(Comparator.reverseOrder())
                .limit(10)
                .mapToDouble(score -> score)
                .toArray();
    }

    private static List<String> words(int count) {
        return Stream.generate(() -> word((int) Math.pow(VOCABULARY, RANDOM.nextDouble())))
                .limit(count)
                .toList();
    }

    private static String word(int rank) {
        return "w" + (char) ('a' + rank / 26) + (char) ('a' + rank % 26);
    }
}
