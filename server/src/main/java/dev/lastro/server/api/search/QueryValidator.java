package dev.lastro.server.api.search;

import dev.lastro.index.document.ContentCleaner;
import dev.lastro.index.filter.Filter;
import dev.lastro.runtime.limits.LimitSettings;
import dev.lastro.server.api.error.ApiException;
import dev.lastro.server.api.error.Validation;
import dev.lastro.text.cleaning.Cleaner;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** The one way in for the text and the filter of a search or a question. */
@Component
public class QueryValidator {
    private final LimitSettings limits;

    QueryValidator(LimitSettings limits) {
        this.limits = limits;
    }

    /** The text of the request's field, as models, caches and the index may see it. */
    public String text(String field, @Nullable String given) {
        String query = Validation.required(field, given);
        Validation.atMost(field, query.codePointCount(0, query.length()), "characters", limits.queryCharacters());
        String cleaned = Cleaner.clean(query).strip();
        if (cleaned.isEmpty()) {
            throw ApiException.invalid("\"" + field + "\" must not be blank");
        }
        return cleaned;
    }

    public Filter filter(@Nullable JsonNode json) {
        return json == null || json.isNull()
                ? Filter.none()
                : Filter.parse(ContentCleaner.clean(json), limits.filterDepth());
    }
}
