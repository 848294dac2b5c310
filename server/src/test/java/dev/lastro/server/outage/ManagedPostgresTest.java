package dev.lastro.server.outage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastro.server.harness.Client;
import dev.lastro.server.harness.Stack;
import dev.lastro.testing.provider.MockProvider;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** A database as a managed service hands it over: a plain role with timeouts, extensions apart, and others' tables. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ManagedPostgresTest {

    private final MockProvider provider = MockProvider.start();
    private final Stack stack = new Stack().withModel("mock", provider);

    @BeforeAll
    void start() {
        stack.sql("""
                create role managed login password 'managed';
                alter role managed set statement_timeout = '50ms';
                create schema extensions;
                create extension vector schema extensions;
                create extension btree_gin schema extensions;
                create table public.invoices (id integer);
                grant usage on schema extensions to managed;
                grant all on schema public to managed
                """).update();
        stack.loginAs("managed", "managed");
        stack.start("all");
    }

    @AfterAll
    void stop() {
        stack.close();
        provider.close();
    }

    @Test
    void itIndexesAndADamagedVectorIndexIsSearchedExactlyAndBuiltAgain() {
        Client tenant = Drills.tenantOf(stack, "mock");
        String text = IntStream.range(0, 2_500)
                .mapToObj(i -> "# Part\n\nwalrus w" + i + " x" + i % 97)
                .collect(Collectors.joining("\n\n"));
        tenant.index("a", Map.of("text", text));
        String table =
                "passages_" + stack.admin().in(tenant.collection()).get("").number("/generation");
        assertThat(Drills.doctor(stack, 0)).anyMatch(finding -> finding.startsWith("ok migrations"));

        await().until(() -> isSound(table));
        damage(table);
        assertThat(tenant.search(Map.of("query", "walrus w77", "mode", "vector", "k", 1))
                        .text("/hits/0/text"))
                .contains("walrus");
        await().until(() -> isSound(table));

        damage(table);
        tenant.put("b", Map.of("text", "penguin")).expect(202);
        tenant.awaitState("b", "indexed");
        await().until(() -> isSound(table));
    }

    /** Gives the index a distance function that fails as pgvector does on meeting an element that a vacuum has zeroed. */
    private void damage(String table) {
        stack.sql("""
                set search_path = public, extensions;
                drop operator family if exists damaged using hnsw cascade;
                create or replace function distance(halfvec, halfvec) returns float8
                    as '$libdir/vector', 'halfvec_negative_inner_product' language c immutable strict;
                create operator class damaged for type halfvec using hnsw as
                    operator 1 <#> (halfvec, halfvec) for order by float_ops,
                    function 1 distance(halfvec, halfvec), function 3 hnsw_halfvec_support(internal);
                analyze %1$s;
                drop index %1$s_hnsw;
                create index %1$s_hnsw on %1$s using hnsw ((embedding::halfvec(64)) damaged);
                create or replace function distance(halfvec, halfvec) returns float8 language plpgsql immutable strict
                    as 'begin raise data_exception using message = ''different halfvec dimensions 64 and 0''; end'
                """.formatted(table)).update();
    }

    private boolean isSound(String table) {
        return stack.sql("""
                select exists (select from pg_index join pg_opclass class on class.oid = indclass[0]
                               where indexrelid = to_regclass(?) and indisvalid and opcname = 'halfvec_ip_ops')
                """).param(table + "_hnsw").query(Boolean.class).single();
    }
}
