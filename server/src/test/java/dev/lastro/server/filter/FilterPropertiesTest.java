package dev.lastro.server.filter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.index.database.Values;
import dev.lastro.index.filter.Filter;
import dev.lastro.index.filter.IndexedCondition;
import dev.lastro.server.harness.Client;
import dev.lastro.testing.servers.Servers;
import dev.lastro.testing.servers.TestDatabase;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import tools.jackson.databind.JsonNode;

/** Names and values come from small sets, so that filters and documents often meet. */
class FilterPropertiesTest {

    private static final String ODD_NAME = "it's \"odd\" \\ :x ? @";

    private static SingleConnectionDataSource connection;

    @BeforeContainer
    static void connect() {
        TestDatabase database = Servers.shared().postgres().newDatabase();
        connection = new SingleConnectionDataSource(database.jdbcUrl(), database.username(), database.password(), true);
    }

    @AfterContainer
    static void disconnect() {
        connection.close();
    }

    @Property(seed = "1", tries = 400)
    void theCompiledFilterFindsWhatTheModelFinds(
            @ForAll("filters") Map<String, Object> filter, @ForAll("documents") List<Map<String, Object>> documents) {
        JsonNode stated = Client.JSON.valueToTree(filter);
        JsonNode metadata = Client.JSON.valueToTree(documents);
        Values values = Values.of("documents", metadata.toString());
        String condition = Filter.parse(stated, 16).toSql("id", "metadata", values);

        List<Boolean> verdicts = JdbcClient.create(connection)
                .sql("select " + condition + " from jsonb_array_elements(:documents::jsonb) as metadata")
                .paramSource(values)
                .query(Boolean.class)
                .list();

        assertThat(verdicts)
                .isEqualTo(metadata.valueStream()
                        .map(document -> MongoModel.matches(stated, document))
                        .toList());
    }

    @Property(seed = "2", tries = 1_000)
    void theIndexedConditionLosesNoDocumentThatPassesTheFilter(
            @ForAll("filters") Map<String, Object> stated, @ForAll("documents") List<Map<String, Object>> documents) {
        Filter filter = Filter.parse(Client.JSON.valueToTree(stated), 16);
        Values values = Values.of("documents", Client.JSON.writeValueAsString(documents));
        String indexed = IndexedCondition.of(filter, values).orElse("true");

        List<String> lost = JdbcClient.create(connection)
                .sql(
                        "select d.metadata::text from jsonb_array_elements(:documents::jsonb) as d (metadata) where %s and not %s"
                                .formatted(filter.toSql("d.id", "d.metadata", values), indexed))
                .paramSource(values)
                .query(String.class)
                .list();

        assertThat(lost).isEmpty();
    }

    @Provide
    Arbitrary<List<Map<String, Object>>> documents() {
        return objects(3).list().ofMinSize(1).ofMaxSize(20);
    }

    @Provide
    Arbitrary<Map<String, Object>> filters() {
        return filters(2);
    }

    private static Arbitrary<Map<String, Object>> filters(int depth) {
        Arbitrary<String> paths = names().list().ofMinSize(1).ofMaxSize(3).map(names -> String.join(".", names));
        Arbitrary<Map<String, Object>> onField = one(paths, Arbitraries.oneOf(values(1), operators(1)));
        if (depth == 0) {
            return onField;
        }
        Arbitrary<Map<String, Object>> inner = filters(depth - 1);
        return Arbitraries.oneOf(
                onField,
                onField,
                both(inner),
                one(Arbitraries.of("$and", "$or"), inner.list().ofMinSize(1).ofMaxSize(3)),
                one(Arbitraries.of("$not"), inner));
    }

    private static Arbitrary<Map<String, Object>> operators(int depth) {
        Arbitrary<Map<String, Object>> plain = Arbitraries.oneOf(
                one(Arbitraries.of("$eq", "$ne"), values(1)),
                one(Arbitraries.of("$in", "$nin"), values(1).list().ofMaxSize(3)),
                one(Arbitraries.of("$gt", "$gte", "$lt", "$lte"), scalars()),
                one(Arbitraries.of("$exists"), Arbitraries.of(true, false)));
        return depth == 0
                ? plain
                : Arbitraries.oneOf(plain, plain, both(plain), one(Arbitraries.of("$not"), operators(depth - 1)));
    }

    private static Arbitrary<Map<String, Object>> one(Arbitrary<String> names, Arbitrary<?> values) {
        return Combinators.combine(names, values).as(Collections::singletonMap);
    }

    private static Arbitrary<Map<String, Object>> both(Arbitrary<Map<String, Object>> objects) {
        return Combinators.combine(objects, objects).as((first, second) -> {
            Map<String, Object> merged = new HashMap<>(first);
            merged.putAll(second);
            return merged;
        });
    }

    private static Arbitrary<Map<String, Object>> objects(int depth) {
        return Arbitraries.maps(names(), values(depth)).ofMaxSize(2);
    }

    private static Arbitrary<Object> values(int depth) {
        Arbitrary<Object> leaves = scalars().injectNull(0.2);
        return depth == 0
                ? leaves
                : Arbitraries.oneOf(leaves, values(depth - 1).list().ofMaxSize(3), objects(depth - 1));
    }

    private static Arbitrary<String> names() {
        return Arbitraries.of("a", "b", "a", "b", ODD_NAME);
    }

    /** The last two strings are in one order by code point, and in the other by UTF-16 unit. */
    private static Arbitrary<Object> scalars() {
        return Arbitraries.of(1, 1.0, -2.5, 10, true, false, "", "1", "a", "Z", "é", "\uFB01", "😀");
    }
}
