package dev.lastro.springai;

import dev.lastro.client.LastroClient;
import dev.lastro.client.RetrievalScope;
import dev.lastro.client.model.SearchReply;
import dev.lastro.client.model.SearchRequest;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.springframework.ai.document.Document;
import org.springframework.ai.rag.Query;
import org.springframework.ai.rag.retrieval.search.DocumentRetriever;
import org.springframework.ai.rag.retrieval.search.VectorStoreDocumentRetriever;
import org.springframework.ai.vectorstore.filter.Filter;
import org.springframework.ai.vectorstore.filter.FilterExpressionTextParser;

/** Finds a query's passages in Lastro. Each request's scope and filter come from its advisor parameters. */
public final class LastroDocumentRetriever implements DocumentRetriever {

    /** A string. Without it, the key's own tenant is searched. */
    public static final String TENANT = RetrievalScope.TENANT;

    /** A collection of strings. Without it, the key's own groups apply. */
    public static final String GROUPS = RetrievalScope.GROUPS;

    /** A {@code Filter.Expression} or its text, under the name that a vector store's retriever reads. */
    public static final String FILTER_EXPRESSION = VectorStoreDocumentRetriever.FILTER_EXPRESSION;

    private final LastroClient client;
    private final String collection;
    private final int topK;
    private final double minRelevance;
    private final BiConsumer<Query, List<String>> onDegraded;

    private LastroDocumentRetriever(Builder builder) {
        client = builder.client;
        collection = builder.collection;
        topK = builder.topK;
        minRelevance = builder.minRelevance;
        onDegraded = builder.onDegraded;
    }

    public static Builder builder(LastroClient client) {
        return new Builder(client);
    }

    @Override
    public List<Document> retrieve(Query query) {
        SearchRequest.Builder request =
                SearchRequest.builder(query.text()).k(topK).minRelevance(minRelevance);
        filterOf(query).map(FilterExpressions::translate).ifPresent(request::filter);
        SearchReply reply = RetrievalScope.in(query.context()).search(client, collection, request);
        if (!reply.degraded().isEmpty()) {
            onDegraded.accept(query, reply.degraded());
        }
        return reply.hits().stream()
                .map(hit -> Document.builder()
                        .id(Long.toString(hit.passageId()))
                        .text(hit.text())
                        .metadata(RetrievalScope.fieldsOf(hit, reply))
                        .score(hit.relevance())
                        .build())
                .toList();
    }

    private static Optional<Filter.Expression> filterOf(Query query) {
        return switch (query.context().get(FILTER_EXPRESSION)) {
            case null -> Optional.empty();
            case Filter.Expression expression -> Optional.of(expression);
            case String text ->
                text.isBlank() ? Optional.empty() : Optional.of(new FilterExpressionTextParser().parse(text));
            default ->
                throw new IllegalArgumentException(FILTER_EXPRESSION + " must be a Filter.Expression or its text");
        };
    }

    /** Every setting has a default. */
    public static final class Builder {

        private final LastroClient client;
        private String collection = "default";
        private int topK = 5;
        private double minRelevance;
        private BiConsumer<Query, List<String>> onDegraded = (query, missing) -> {};

        private Builder(LastroClient client) {
            this.client = client;
        }

        public Builder collection(String collection) {
            this.collection = collection;
            return this;
        }

        /** How many passages: 5 by default, and at most 100. */
        public Builder topK(int topK) {
            this.topK = topK;
            return this;
        }

        /** Leaves out the passages whose relevance is lower. 0.3 is a sound line for "no results". */
        public Builder minRelevance(double minRelevance) {
            this.minRelevance = minRelevance;
            return this;
        }

        /** Told what a search had to do without, even if it found nothing to carry that in its metadata. */
        public Builder onDegraded(BiConsumer<Query, List<String>> onDegraded) {
            this.onDegraded = onDegraded;
            return this;
        }

        public LastroDocumentRetriever build() {
            return new LastroDocumentRetriever(this);
        }
    }
}
