package dev.lastro.springai;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.vectorstore.filter.Filter;

/** Turns Spring AI's filter expressions into Lastro's filters. */
final class FilterExpressions {

    private FilterExpressions() {}

    static Map<String, ?> translate(Filter.@Nullable Operand operand) {
        return switch (operand) {
            case Filter.Group group -> translate(group.content());
            case Filter.Expression expression ->
                switch (expression.type()) {
                    case AND -> Map.of("$and", List.of(translate(expression.left()), translate(expression.right())));
                    case OR -> Map.of("$or", List.of(translate(expression.left()), translate(expression.right())));
                    case NOT -> Map.of("$not", translate(expression.left()));
                    case EQ, ISNULL -> comparison("$eq", expression);
                    case NE, ISNOTNULL -> comparison("$ne", expression);
                    case GT -> comparison("$gt", expression);
                    case GTE -> comparison("$gte", expression);
                    case LT -> comparison("$lt", expression);
                    case LTE -> comparison("$lte", expression);
                    case IN -> comparison("$in", expression);
                    case NIN -> comparison("$nin", expression);
                };
            case null, default -> throw new IllegalArgumentException("A filter needs a condition here, not " + operand);
        };
    }

    /** The parser leaves a key's quotation marks on it. */
    private static Map<String, ?> comparison(String operator, Filter.Expression expression) {
        if (!(expression.left() instanceof Filter.Key key)) {
            throw new IllegalArgumentException("A comparison needs a key on its left, not " + expression.left());
        }
        Object value = expression.right() instanceof Filter.Value given ? given.value() : null;
        return Map.of(key.key().replaceFirst("^(['\"])(.*)\\1$", "$2"), Collections.singletonMap(operator, value));
    }
}
