package dev.lastro.langchain4j;

import dev.langchain4j.data.document.Metadata;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.rag.content.Content;
import dev.langchain4j.rag.content.ContentMetadata;
import dev.langchain4j.rag.content.retriever.ContentRetriever;
import dev.langchain4j.rag.query.Query;
import dev.langchain4j.store.embedding.filter.Filter;
import dev.lastro.client.LastroClient;
import dev.lastro.client.RetrievalScope;
import dev.lastro.client.model.Hit;
import dev.lastro.client.model.SearchReply;
import dev.lastro.client.model.SearchRequest;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import tools.jackson.databind.json.JsonMapper;

/** Finds a query's passages in Lastro. Each call's scope and filter come from its {@code InvocationParameters}. */
public final class LastroContentRetriever implements ContentRetriever {

    /** A string. Without it, the key's own tenant is searched. */
    public static final String TENANT = RetrievalScope.TENANT;

    /** A collection of strings. Without it, the key's own groups apply. */
    public static final String GROUPS = RetrievalScope.GROUPS;

    /** A {@link Filter} on the documents' metadata. */
    public static final String FILTER = "lastro_filter";

    private final LastroClient client;
    private final String collection;
    private final int maxResults;
    private final double minScore;
    private final BiConsumer<Query, List<String>> onDegraded;

    private LastroContentRetriever(Builder builder) {
        client = builder.client;
        collection = builder.collection;
        maxResults = builder.maxResults;
        minScore = builder.minScore;
        onDegraded = builder.onDegraded;
    }

    public static Builder builder(LastroClient client) {
        return new Builder(client);
    }

    @Override
    public List<Content> retrieve(Query query) {
        Map<String, Object> parameters = Optional.ofNullable(query.metadata())
                .map(metadata -> metadata.invocationParameters())
                .map(given -> given.asMap())
                .orElse(Map.of());
        SearchRequest.Builder request =
                SearchRequest.builder(query.text()).k(maxResults).minRelevance(minScore);
        Optional.ofNullable(parameters.get(FILTER))
                .map(MetadataFilters::translate)
                .ifPresent(request::filter);
        SearchReply reply = RetrievalScope.in(parameters).search(client, collection, request);
        if (!reply.degraded().isEmpty()) {
            onDegraded.accept(query, reply.degraded());
        }
        return reply.hits().stream().map(hit -> contentOf(hit, reply)).toList();
    }

    private static Content contentOf(Hit hit, SearchReply reply) {
        Map<String, Object> fields = RetrievalScope.fieldsOf(hit, reply);
        fields.keySet().removeIf(String::isBlank);
        fields.replaceAll((name, value) -> supported(value));
        return Content.from(
                TextSegment.from(hit.text(), Metadata.from(fields)),
                Map.of(
                        ContentMetadata.SCORE,
                        hit.relevance(),
                        ContentMetadata.EMBEDDING_ID,
                        Long.toString(hit.passageId())));
    }

    /** LangChain4j's metadata holds only strings and numbers, so anything else becomes its JSON. */
    private static Object supported(Object value) {
        if (value instanceof String || value instanceof Integer || value instanceof Long) {
            return value;
        }
        return value instanceof Number number
                ? number.doubleValue()
                : JsonMapper.shared().writeValueAsString(value);
    }

    /** Every setting has a default. */
    public static final class Builder {

        private final LastroClient client;
        private String collection = "default";
        private int maxResults = 5;
        private double minScore;
        private BiConsumer<Query, List<String>> onDegraded = (query, missing) -> {};

        private Builder(LastroClient client) {
            this.client = client;
        }

        public Builder collection(String collection) {
            this.collection = collection;
            return this;
        }

        /** How many passages: 5 by default, and at most 100. */
        public Builder maxResults(int maxResults) {
            this.maxResults = maxResults;
            return this;
        }

        /** Leaves out the passages whose relevance is lower. 0.3 is a sound line for "no results". */
        public Builder minScore(double minScore) {
            this.minScore = minScore;
            return this;
        }

        /** Told what a search had to do without, even if it found nothing to carry that in its metadata. */
        public Builder onDegraded(BiConsumer<Query, List<String>> onDegraded) {
            this.onDegraded = onDegraded;
            return this;
        }

        public LastroContentRetriever build() {
            return new LastroContentRetriever(this);
        }
    }
}
