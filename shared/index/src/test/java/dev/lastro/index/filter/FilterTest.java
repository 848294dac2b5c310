package dev.lastro.index.filter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastro.index.database.Values;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.JsonNodeFactory;

class FilterTest {

    @Test
    void aDottedNameIsAPathAndNotEqualIsTheNegationOfEqual() {
        Filter equal = new Filter.In(List.of("owner", "team"), List.of(JsonNodeFactory.instance.stringNode("legal")));

        assertThat(parse("{\"owner.team\": {\"$ne\": \"legal\"}}"))
                .isEqualTo(new Filter.All(List.of(new Filter.All(List.of(new Filter.Not(equal))))));
    }

    @Test
    void namesAndValuesAreBoundAndNeverPartOfTheSql() {
        Values values = new Values();

        String sql = parse("{\"x'; drop\": {\"$gt\": \"y'; drop\", \"$in\": [\"z'; drop\"]}}")
                .toSql("id", "metadata", values);

        assertThat(sql).contains("metadata").doesNotContain("drop");
        assertThat(values.getParameterNames()).isNotEmpty().allMatch(name -> sql.contains(":" + name));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            []                                       | expected an object
            {"$or": []}                              | $or takes an array of one or more
            {"$where": 1}                            | unknown operator $where
            {"a": {"$regex": "x"}}                   | unknown operator $regex
            {"a": {"$in": 1}}                        | $in takes an array
            {"a": {"$gt": null}}                     | $gt takes a number
            {"a": {"$exists": 1}}                    | $exists takes true or false
            {"$not": {"$not": {"$not": {"a": 1}}}}   | more than 3 levels deep
            """)
    void aBadFilterIsRefusedWithItsCause(String json, String cause) {
        assertThatThrownBy(() -> parse(json))
                .isInstanceOf(InvalidFilterException.class)
                .hasMessageContaining(cause);
    }

    private static Filter parse(String json) {
        return Filter.parse(JsonMapper.shared().readTree(json), 3);
    }
}
