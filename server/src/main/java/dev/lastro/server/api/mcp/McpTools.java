package dev.lastro.server.api.mcp;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.client.model.AnswerReply;
import dev.lastro.client.model.AnswerRequest;
import dev.lastro.client.model.Hit;
import dev.lastro.client.model.SearchReply;
import dev.lastro.client.model.SearchRequest;
import dev.lastro.index.search.DocumentTexts;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.answer.AnswerService;
import dev.lastro.server.api.error.ApiException;
import dev.lastro.server.api.search.SearchService;
import dev.lastro.server.api.shedding.TenantRefusals;
import dev.lastro.server.api.write.DocumentService;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** What the tools of {@code mcp/tools.json} do, for any revision of the protocol. The SDK has checked the arguments. */
@Component
class McpTools {

    private static final int PAGE_CODE_POINTS = 20_000;

    /** The content is null if the call was refused, and the text then says why. */
    record Result(String text, @Nullable ObjectNode content) {}

    private final SearchService searches;
    private final DocumentService documents;
    private final AnswerService answers;
    private final TenantRefusals refusals;

    McpTools(SearchService searches, DocumentService documents, AnswerService answers, TenantRefusals refusals) {
        this.searches = searches;
        this.documents = documents;
        this.answers = answers;
        this.refusals = refusals;
    }

    Result call(Caller caller, String tool, @Nullable Map<String, Object> given) {
        JsonNode arguments = JsonMapper.shared().valueToTree(requireNonNullElse(given, Map.of()));
        String collection = arguments.path("collection").asString("default");
        try {
            ObjectNode content = switch (tool) {
                case "search" ->
                    search(caller, collection, arguments.path("query").asString());
                case "fetch" ->
                    fetch(
                            caller,
                            collection,
                            arguments.path("id").asString(),
                            arguments.path("page").asInt(1));
                case "ask" -> ask(caller, collection, arguments.path("question").asString());
                default -> throw new IllegalStateException("The tool " + tool + " is described, and has no code");
            };
            return new Result(content.toString(), content);
        } catch (RuntimeException e) {
            ApiException refusal = ApiException.of(e);
            refusals.count(caller, refusal.code());
            return new Result(refusal.code().label() + ": " + refusal.detail(), null);
        }
    }

    private ObjectNode search(Caller caller, String collection, String query) {
        SearchReply reply = searches.search(
                caller,
                collection,
                SearchRequest.builder(query)
                        .collapse(SearchRequest.Collapse.DOCUMENT)
                        .build());
        ObjectNode content = degraded(reply.degraded());
        content.putArray("results")
                .addAll(reply.hits().stream()
                        .map(hit -> passage(hit).put("relevance", hit.relevance()))
                        .toList());
        return content;
    }

    private ObjectNode fetch(Caller caller, String collection, String id, int page) {
        DocumentTexts.Part part =
                documents.text(caller, collection, id, (page - 1) * PAGE_CODE_POINTS, PAGE_CODE_POINTS);
        ObjectNode content = document(id, part.title(), part.url(), part.text()).put("version", part.version());
        return part.more() ? content.put("next_page", page + 1) : content;
    }

    private ObjectNode ask(Caller caller, String collection, String question) {
        AnswerReply reply = answers.answer(
                caller, collection, AnswerRequest.builder(question).build(), null);
        ObjectNode content = degraded(reply.degraded())
                .put("status", reply.status().label())
                .put("answer", reply.answer())
                .put("message", reply.message());
        List<AnswerReply.Source> sources = reply.answer() == null ? reply.evidence() : reply.citations();
        content.putArray("sources")
                .addAll(sources.stream()
                        .map(source -> passage(source.hit()).put("number", source.number()))
                        .toList());
        return content.removeNulls();
    }

    private static ObjectNode degraded(List<String> missing) {
        ObjectNode content = JsonMapper.shared().createObjectNode();
        missing.forEach(content.putArray("degraded")::add);
        return content;
    }

    private static ObjectNode passage(Hit hit) {
        return document(hit.documentId(), hit.title(), hit.url(), hit.text());
    }

    private static ObjectNode document(String id, @Nullable String title, @Nullable String url, String text) {
        return JsonMapper.shared()
                .createObjectNode()
                .put("id", id)
                .put("title", requireNonNullElse(title, id))
                .put("url", requireNonNullElse(url, ""))
                .put("text", text);
    }
}
