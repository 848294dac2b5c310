package dev.lastro.server.api.search;

import dev.lastro.client.model.SearchMode;
import dev.lastro.index.collection.Redaction;
import dev.lastro.index.filter.Filter;
import dev.lastro.index.filter.RedactedValues;
import dev.lastro.index.search.Query;
import dev.lastro.index.search.Scope;
import dev.lastro.index.search.SearchOptions;
import dev.lastro.server.api.shedding.Ticket;
import dev.lastro.text.redaction.PersonalData;
import dev.lastro.text.redaction.Redactor;
import java.util.Set;

/**
 * A checked request to search.
 *
 * @param redacted the kinds of personal data that have been taken out of the text
 */
public record Search(
        Scope scope,
        String text,
        SearchMode mode,
        Filter filter,
        SearchOptions options,
        Ticket ticket,
        Set<PersonalData> redacted) {

    public Search(Scope scope, String text, SearchMode mode, Filter filter, SearchOptions options, Ticket ticket) {
        this(scope, text, mode, filter, options, ticket, Set.of());
    }

    /** With its text as this collection's documents are stored. Throws if its filter needs a value that they have lost. */
    Search redactedBy(Redaction redaction) {
        RedactedValues.refuse(filter, redaction);
        Redactor redactor = redaction.newRedactor();
        String withPlaceholders = redactor.redact(text);
        return new Search(
                scope,
                withPlaceholders,
                mode,
                filter,
                options,
                ticket,
                redactor.counts().keySet());
    }

    /** The text without its placeholders, which would match whoever else's data was redacted. */
    public String words() {
        String words = PersonalData.blankPlaceholders(text);
        if (words.equals(text)) {
            return text.strip();
        }
        return words.codePoints().anyMatch(Character::isLetterOrDigit)
                ? words.replaceAll(" {2,}", " ").strip()
                : "";
    }

    public int k() {
        return options.k();
    }

    /** For another wording of text that has been redacted. */
    public Search reworded(String other) {
        return new Search(scope, other, mode, filter, options, ticket, redacted);
    }

    public Search with(SearchOptions others) {
        return new Search(scope, text, mode, filter, others, ticket, redacted);
    }

    Search byKeywords() {
        return new Search(scope, text, SearchMode.KEYWORD, filter, options, ticket, redacted);
    }

    Query toQuery() {
        return new Query(words(), mode, filter, options);
    }
}
