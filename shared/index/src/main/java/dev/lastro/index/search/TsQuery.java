package dev.lastro.index.search;

import dev.lastro.index.passage.TsVector;
import dev.lastro.text.analysis.QueryWord;
import java.util.Collection;
import java.util.List;

/** Writes conditions on a passage's terms, for PostgreSQL's text index to answer. */
final class TsQuery {

    private TsQuery() {}

    static String anyOf(Collection<String> terms) {
        return either(terms.stream().map(TsVector::quoted).toList());
    }

    static String either(List<String> conditions) {
        return "(" + String.join(" | ", conditions) + ")";
    }

    static String phrase(List<QueryWord> words) {
        StringBuilder phrase = new StringBuilder(anyOf(words.getFirst().terms()));
        for (int i = 1; i < words.size(); i++) {
            int gap = words.get(i).word().position() - words.get(i - 1).word().position();
            phrase.append(" <")
                    .append(gap)
                    .append("> ")
                    .append(anyOf(words.get(i).terms()));
        }
        return "(" + phrase + ")";
    }
}
