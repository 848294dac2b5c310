package dev.lastro.testing.provider;

import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A request that reached the provider.
 *
 * @param inFlight how many requests were unanswered when it began, itself included
 * @param status 0 until it is answered
 */
public record Call(
        Instant started, JsonNode request, @Nullable String authorization, int inFlight, int status) {
    /** The texts to embed, the passages to rerank, or the contents of a chat's messages. */
    public List<String> inputs() {
        if (request.has("messages")) {
            return request.path("messages")
                    .valueStream()
                    .map(message -> message.path("content").asString())
                    .toList();
        }
        JsonNode input = request.path(
                Stream.of("documents", "texts").filter(request::has).findFirst().orElse("input"));
        return input.isArray() ? input.valueStream().map(JsonNode::asString).toList() : List.of(input.asString());
    }

    Call answered(int newStatus) {
        return new Call(started, request, authorization, inFlight, newStatus);
    }
}
