package dev.lastro.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Reply;
import dev.lastro.server.harness.Stack;
import dev.lastro.testing.provider.MockProvider;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Search where HNSW is in use: 30,000 passages of one tenant, loaded straight into a generation, beside a tenant of 10. */
class LargeIndexTest {

    private static final int PASSAGES = 30_000;
    private static final int DIMENSIONS = 8;
    private static final MockProvider PROVIDER = MockProvider.start();

    private static Stack stack;
    private static Client large;
    private static Client small;
    private static String table;

    @BeforeAll
    static void load() {
        PROVIDER.dimensions(DIMENSIONS);
        stack = new Stack().withModel("tiny", PROVIDER);
        stack.start("all");
        String collection = stack.newCollection(Map.of("model", "tiny"));
        large = stack.tenant("large").in(collection);
        small = stack.tenant("small").in(collection);
        small.batch(
                "?wait=60s",
                IntStream.range(0, 10)
                        .mapToObj(i -> Map.of("id", "s" + i, "text", "small note " + i))
                        .toList());
        long generation = stack.admin().in(collection).get("").number("/generation");
        table = "passages_" + generation;

        stack.sql("""
                alter table %1$s set (autovacuum_enabled = off);
                do $$ begin perform setseed(0.5); end $$;
                with made as (
                    insert into documents (collection_id, tenant, id, version, version_kind, fingerprint, metadata)
                    select c.id, 'large', 'd' || n, 1, 'NUMBERED', 'loaded', jsonb_build_object('n', n)
                    from collections c, generate_series(1, %3$d) as n where c.name = '%4$s'
                    returning key, id)
                insert into passages (generation_id, tenant, document_key, hash, start_point, end_point, tokens,
                                      language, words, embedding, lexemes, text)
                select %2$d, 'large', key, md5(id)::uuid, 0, 1, 2, 'english', 2,
                       l2_normalize(array(select random() - 0.5 from generate_series(1, %5$d) where key > 0)::halfvec),
                       format('common:1 d:2 %%s:2 %%s:3', id, substr(id, 2))::tsvector, 'common ' || id
                from made;
                analyze
                """.formatted(table, generation, PASSAGES, collection, DIMENSIONS))
                .update();
        await().until(() -> stack.sql(
                        "select exists (select from pg_index where indexrelid = to_regclass(?) and indisvalid)")
                .param(table + "_hnsw")
                .query(Boolean.class)
                .single());
    }

    @AfterAll
    static void close() {
        stack.close();
        PROVIDER.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"vector", "hybrid"})
    void eachTenantGetsItsKHitsEveryTime(String mode) {
        for (int i = 0; i < 20; i++) {
            assertThat(small.search(Map.of("query", "word" + i, "mode", mode)).each("/hits", "document_id"))
                    .hasSize(10)
                    .allMatch(id -> id.startsWith("s"));
        }
        assertThat(large.search(Map.of("query", "word", "mode", mode, "k", 100)).each("/hits", "document_id"))
                .hasSize(100);
    }

    @Test
    void aFilterThatLeavesFewPassagesFindsThemAllInEveryMode() {
        for (String mode : List.of("vector", "hybrid", "keyword")) {
            Reply reply = large.search(
                    Map.of("query", "common d7", "mode", mode, "filter", Map.of("n", Map.of("$gt", PASSAGES - 5))));

            assertThat(reply.each("/hits", "document_id"))
                    .as(mode)
                    .hasSameSizeAs(stack.sql(
                                    "select key from passages p join documents d on d.key = p.document_key where (metadata->'n')::int > ?")
                            .param(PASSAGES - 5)
                            .query(Long.class)
                            .list());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"hybrid", "vector", "keyword"})
    void aFilterThatAnIndexAnswersFindsItsDocumentsInEveryMode(String mode) {
        Map<String, ?> filter =
                Map.of("$or", List.of(Map.of("n", Map.of("$in", List.of(7, 4321))), Map.of("$id", "d99")));

        assertThat(large.search(Map.of("query", "common", "mode", mode, "filter", filter))
                        .each("/hits", "document_id"))
                .containsExactlyInAnyOrder("d7", "d99", "d4321");
        assertThat(small.search(Map.of("query", "common", "mode", mode, "filter", filter))
                        .each("/hits", "document_id"))
                .isEmpty();
    }

    @Test
    void theOnePassageWithARareWordIsNotCrowdedOutByACommonOne() {
        String text = "zebrafish "
                + IntStream.range(0, 30).mapToObj(i -> "filler" + i).collect(Collectors.joining(" "));
        large.batch("?wait=60s", List.of(Map.of("id", "rare", "version", 1, "text", text)));

        assertThat(large.search(Map.of("query", "common zebrafish", "mode", "keyword"))
                        .each("/hits", "document_id"))
                .hasSize(10)
                .startsWith("rare");
    }

    @Test
    void deletingTheNearestHundredWithoutAVacuumStillLeavesKHits() {
        Map<String, Object> query = Map.of("query", "doomed", "mode", "vector", "k", 100);
        List<String> nearest = large.search(query).each("/hits", "document_id");

        large.batch(
                "?wait=60s",
                nearest.stream()
                        .map(id -> Map.of("id", id, "delete", true, "version", 2))
                        .toList());

        assertThat(large.search(query).each("/hits", "document_id"))
                .hasSize(100)
                .doesNotContainAnyElementsOf(nearest);
    }

    @Test
    void aFirstLoadLooksUpVectorsByHashBeforeItsTableHasStatistics() {
        String collection = stack.newCollection(Map.of("model", "tiny"));
        String fresh = "passages_" + stack.admin().in(collection).get("").number("/generation");
        stack.sql("alter table " + fresh + " set (autovacuum_enabled = off); analyze " + fresh)
                .update();

        for (int from = 0; from < 200; from += 20) {
            large.in(collection)
                    .batch(
                            "?wait=60s",
                            IntStream.range(from, from + 20)
                                    .mapToObj(i -> Map.of("id", "f" + i, "text", "first load " + i))
                                    .toList());
        }

        await().until(() -> stack.sql("select idx_scan >= 200 from pg_stat_user_indexes where indexrelname = ?")
                .param(fresh + "_tenant_hash_idx")
                .query(Boolean.class)
                .single());
    }

    /** Beside many documents, the planner would sort a few passages in parallel to save reading theirs. */
    @Test
    void searchesOfASmallCollectionDoNotEachStartAProcessInPostgres() {
        Client few = large.in(stack.newCollection(Map.of("model", "tiny")));
        String fresh = "passages_" + stack.admin().in(few.collection()).get("").number("/generation");
        few.batch(
                "?wait=60s",
                IntStream.range(0, 400)
                        .mapToObj(i -> Map.of("id", "n" + i, "text", "one of few " + i))
                        .toList());
        stack.sql("analyze " + fresh).update();
        long before = parallelWorkers();

        // A backend reports the rows that it read together with the workers that it wanted.
        await().pollInterval(Duration.ofMillis(1)).until(() -> {
            few.search(Map.of("query", "word", "mode", "vector"));
            return stack.sql("select idx_tup_fetch > 400 * 100 from pg_stat_user_tables where relname = ?")
                    .param(fresh)
                    .query(Boolean.class)
                    .single();
        });

        assertThat(parallelWorkers() - before)
                .as("some may be the other tests'")
                .isLessThan(50);
    }

    @Test
    void bothIndexesServeTheLargeTenantAndHnswFindsWhatExactSearchDoes() {
        long found = 0;
        for (int i = 0; i < 20; i++) {
            String query = "first" + i + " second" + i;
            List<String> exact = stack.sql("""
                    select d.id from %s p join documents d on d.key = p.document_key where p.tenant = 'large'
                    order by p.embedding <=> ?::real[]::halfvec limit 10
                    """.formatted(table))
                    .param(PROVIDER.vectorOf(query))
                    .query(String.class)
                    .list();
            found += large.search(Map.of("query", query, "mode", "vector")).each("/hits", "document_id").stream()
                    .filter(exact::contains)
                    .count();
        }

        assertThat(found / 200.0).isGreaterThanOrEqualTo(0.95);
        // A backend reports its index scans after its next statement, so the searches go on until they show.
        await().untilAsserted(() -> {
            assertThat(large.search(Map.of("query", "d4321 common")).each("/hits", "document_id"))
                    .contains("d4321");
            assertThat(stack.sql("select indexrelname from pg_stat_user_indexes where relname = ? and idx_scan > 0")
                            .param(table)
                            .query(String.class)
                            .list())
                    .contains(table + "_hnsw", table + "_tenant_lexemes_idx");
        });
    }

    private static long parallelWorkers() {
        return stack.sql("select parallel_workers_to_launch from pg_stat_database where datname = current_database()")
                .query(Long.class)
                .single();
    }
}
