package dev.lastro.server.api.search;

import dev.lastro.client.model.SearchMode;
import dev.lastro.index.collection.Redaction;
import dev.lastro.index.filter.Filter;
import dev.lastro.index.filter.RedactedValues;
import dev.lastro.index.search.Scope;
import dev.lastro.server.api.shedding.Priority;

/** A checked request to search. */
public record Search(Scope scope, String text, SearchMode mode, Filter filter, int k, Priority priority) {

    /** With its text as this collection's documents are stored. Throws if its filter needs a value that they have lost. */
    Search redacted(Redaction redaction) {
        RedactedValues.refuse(filter, redaction);
        return new Search(scope, redaction.apply(text), mode, filter, k, priority);
    }

    public Search withK(int other) {
        return new Search(scope, text, mode, filter, other, priority);
    }
}
