package dev.lastro.langchain4j;

import dev.langchain4j.store.embedding.filter.comparison.IsEqualTo;
import dev.langchain4j.store.embedding.filter.comparison.IsGreaterThan;
import dev.langchain4j.store.embedding.filter.comparison.IsGreaterThanOrEqualTo;
import dev.langchain4j.store.embedding.filter.comparison.IsIn;
import dev.langchain4j.store.embedding.filter.comparison.IsLessThan;
import dev.langchain4j.store.embedding.filter.comparison.IsLessThanOrEqualTo;
import dev.langchain4j.store.embedding.filter.comparison.IsNotEqualTo;
import dev.langchain4j.store.embedding.filter.comparison.IsNotIn;
import dev.langchain4j.store.embedding.filter.logical.And;
import dev.langchain4j.store.embedding.filter.logical.Not;
import dev.langchain4j.store.embedding.filter.logical.Or;
import java.util.List;
import java.util.Map;

/** Turns LangChain4j's filters into Lastro's. */
final class MetadataFilters {

    private MetadataFilters() {}

    static Map<String, ?> translate(Object filter) {
        return switch (filter) {
            case And and -> Map.of("$and", List.of(translate(and.left()), translate(and.right())));
            case Or or -> Map.of("$or", List.of(translate(or.left()), translate(or.right())));
            case Not not -> Map.of("$not", translate(not.expression()));
            case IsEqualTo is -> Map.of(is.key(), Map.of("$eq", is.comparisonValue()));
            case IsNotEqualTo is -> Map.of(is.key(), Map.of("$ne", is.comparisonValue()));
            case IsGreaterThan is -> Map.of(is.key(), Map.of("$gt", is.comparisonValue()));
            case IsGreaterThanOrEqualTo is -> Map.of(is.key(), Map.of("$gte", is.comparisonValue()));
            case IsLessThan is -> Map.of(is.key(), Map.of("$lt", is.comparisonValue()));
            case IsLessThanOrEqualTo is -> Map.of(is.key(), Map.of("$lte", is.comparisonValue()));
            case IsIn is -> Map.of(is.key(), Map.of("$in", is.comparisonValues()));
            case IsNotIn is -> Map.of(is.key(), Map.of("$nin", is.comparisonValues()));

            default ->
                throw new IllegalArgumentException(
                        "Lastro has no filter for " + filter.getClass().getSimpleName());
        };
    }
}
