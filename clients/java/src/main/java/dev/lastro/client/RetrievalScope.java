package dev.lastro.client;

import dev.lastro.client.model.Hit;
import dev.lastro.client.model.SearchReply;
import dev.lastro.client.model.SearchRequest;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Whom a framework's retriever searches for, as its request says. The retrievers of Spring AI and LangChain4j share it.
 *
 * @param tenant null for the key's own
 * @param groups null for the key's own
 */
public record RetrievalScope(
        @Nullable String tenant, @Nullable List<String> groups) {

    /** The parameter that names the tenant, as a string. */
    public static final String TENANT = "lastro_tenant";

    /** The parameter that names the reader's groups, as a collection of strings. */
    public static final String GROUPS = "lastro_groups";

    /** A value of another type is refused, since guessing could widen the scope. */
    public static RetrievalScope in(Map<String, ?> parameters) {
        return new RetrievalScope(
                parameters.get(TENANT) == null ? null : string(TENANT, parameters.get(TENANT)),
                switch (parameters.get(GROUPS)) {
                    case null -> null;
                    case Collection<?> names ->
                        names.stream().map(name -> string(GROUPS, name)).toList();
                    default -> throw new IllegalArgumentException(GROUPS + " must be a collection of strings");
                });
    }

    public SearchReply search(LastroClient client, String collection, SearchRequest.Builder request) {
        return (tenant == null ? client : client.inTenant(tenant))
                .collection(collection)
                .search((groups == null ? request : request.groups(groups)).build());
    }

    /** A hit's metadata without its nulls, and then its own fields, which take the place of any of their names. */
    public static Map<String, Object> fieldsOf(Hit hit, SearchReply reply) {
        Map<String, @Nullable Object> all = new HashMap<>(hit.metadata().toMap());
        all.put("document_id", hit.documentId());
        all.put("degraded", reply.degraded().isEmpty() ? null : String.join(",", reply.degraded()));
        Optional.ofNullable(hit.title()).ifPresent(title -> all.put("title", title));
        Optional.ofNullable(hit.url()).ifPresent(url -> all.put("url", url));
        Optional.ofNullable(hit.heading()).ifPresent(heading -> all.put("heading", heading));
        Optional.ofNullable(hit.page()).ifPresent(page -> all.put("page", page));
        Map<String, Object> fields = new HashMap<>();
        all.forEach((name, value) -> Optional.ofNullable(value).ifPresent(present -> fields.put(name, present)));
        return fields;
    }

    private static String string(String parameter, @Nullable Object value) {
        if (value instanceof String text) {
            return text;
        }
        throw new IllegalArgumentException(parameter + " takes strings, not "
                + (value == null ? null : value.getClass().getName()));
    }
}
