package dev.lastro.index.filter;

import dev.lastro.index.collection.Redaction;
import dev.lastro.text.redaction.Redactor;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Refuses a filter on a value that redaction keeps out of the index, which would otherwise match nothing in silence. */
public final class RedactedValues {

    private RedactedValues() {}

    public static void refuse(Filter filter, Redaction redaction) {
        switch (filter) {
            case Filter.All all -> all.filters().forEach(inner -> refuse(inner, redaction));
            case Filter.Any any -> any.filters().forEach(inner -> refuse(inner, redaction));
            case Filter.Not not -> refuse(not.filter(), redaction);
            case Filter.In in -> in.values().forEach(value -> refuse(in.path(), value, redaction));
            case Filter.Compare compare -> refuse(compare.path(), compare.value(), redaction);
            case Filter.Exists exists -> {}
        }
    }

    private static void refuse(List<String> path, JsonNode value, Redaction redaction) {
        if (path.equals(Filter.ID)) {
            return;
        }
        String field = String.join(".", path);
        Redactor redactor = redaction.newRedactor();
        if (!redaction.apply(field, value, redactor).equals(value)) {
            String kind = redactor.counts().keySet().iterator().next().label();
            throw new InvalidFilterException("the value for \"" + field + "\" is personal data (" + kind
                    + "), which this collection redacts, so nothing could match it; an admin can exempt the field");
        }
    }
}
