package dev.lastro.client;

import dev.lastro.client.model.AnswerReply;
import dev.lastro.client.model.AnswerRequest;
import dev.lastro.client.model.ClaimEvent;
import dev.lastro.client.model.DeletionRequest;
import dev.lastro.client.model.DocumentStatus;
import dev.lastro.client.model.EvidenceEvent;
import dev.lastro.client.model.Receipt;
import dev.lastro.client.model.SearchReply;
import dev.lastro.client.model.SearchRequest;
import dev.lastro.client.model.StoredPassage;
import dev.lastro.client.model.WriteOptions;
import dev.lastro.client.model.WriteRequest;
import java.io.FileNotFoundException;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One collection's documents, searches and answers, within the client's tenant. */
public final class CollectionClient {
    /** Enough for the largest file at about half a megabit a second. */
    private static final Duration UPLOAD_TIME = Duration.ofMinutes(30);

    private static final Duration WHOLE_TENANT_TIME = Duration.ofHours(6);

    private final Transport transport;
    private final String path;

    CollectionClient(Transport transport, String name) {
        this.transport = transport;
        this.path = pathOf(name);
    }

    static String pathOf(String collection) {
        return "/v1/collections/" + ApiCall.segment("a collection's name", collection);
    }

    public SearchReply search(String query) {
        return search(SearchRequest.builder(query).build());
    }

    /** Finds the passages that best match a query. If a model is down, the reply says what it did without. */
    public SearchReply search(SearchRequest request) {
        return transport.call(ApiCall.post(path + "/search", request).asRepeatable(), SearchReply.class);
    }

    public AnswerReply ask(String question) {
        return ask(AnswerRequest.builder(question).build());
    }

    /** Answers a question from cited passages. Having no answer is a status of the reply, and not an exception. */
    public AnswerReply ask(AnswerRequest request) {
        return transport.call(ApiCall.post(path + "/answers", request).asRepeatable(), AnswerReply.class);
    }

    /** The same, and meanwhile tells the listener the evidence and each verified claim. Only the reply is final. */
    public AnswerReply ask(AnswerRequest request, AnswerListener listener) {
        return transport.stream(
                ApiCall.post(path + "/answers", request).asRepeatable(),
                (event, data) -> {
                    switch (event) {
                        case "evidence" -> listener.onEvidence(Transport.JSON.readValue(data, EvidenceEvent.class));
                        case "claim" -> listener.onClaim(Transport.JSON.readValue(data, ClaimEvent.class));
                        default -> {}
                    }
                },
                AnswerReply.class);
    }

    /** Returns once the write is safe in its lane, usually as {@code QUEUED}. */
    public Receipt write(WriteRequest request) {
        return write(request, WriteOptions.DEFAULT);
    }

    /** Creates, replaces or deletes a document. A write that is accepted and then fails gives a {@code FAILED} receipt. */
    public Receipt write(WriteRequest request, WriteOptions options) {
        String document = documentPath("documents", request.id());
        ApiCall call = Objects.equals(request.delete(), true)
                ? ApiCall.delete(document).with("version", request.version())
                : ApiCall.put(document, fieldsOf(request));
        return transport.call(sentWith(options, call), Receipt.class);
    }

    /**
     * Sends up to 1,000 writes in one request, and returns their receipts in the same order. Look at each: one can be
     * {@code REFUSED} while the others are accepted. Those refused for a passing cause are retried.
     */
    public List<Receipt> writeAll(List<WriteRequest> requests, WriteOptions options) {
        return writeLines(
                requests.stream().map(Transport.JSON::writeValueAsBytes).toList(), options);
    }

    /** As {@link #writeAll}, for writes that are JSON already: each one object in UTF-8, with no line break in it. */
    public List<Receipt> writeLines(List<byte[]> lines, WriteOptions options) {
        return new BatchSender(
                        transport,
                        body -> sentWith(
                                options,
                                ApiCall.of("POST", path + "/documents", body, "application/x-ndjson")
                                        .asRepeatable()))
                .send(lines);
    }

    /**
     * Streams a file of up to 100 MiB from the disk.
     *
     * @param document its id and its other fields, with no text
     */
    public Receipt upload(WriteRequest document, Path file, WriteOptions options) throws FileNotFoundException {
        ApiCall call = ApiCall.of(
                "PUT",
                documentPath("files", document.id()),
                HttpRequest.BodyPublishers.ofFile(file),
                "application/octet-stream");
        if (document.text() != null || document.file() != null || document.delete() != null) {
            throw new IllegalArgumentException(
                    "An upload's content is its file; leave text and file out of the request");
        }
        for (Map.Entry<String, JsonNode> field : fieldsOf(document).properties()) {
            JsonNode value = field.getValue();
            call = call.with(
                    field.getKey(), value.isString() ? value.stringValue() : Transport.JSON.writeValueAsString(value));
        }
        return transport.call(sentWith(options, call).allowing(UPLOAD_TIME), Receipt.class);
    }

    /** Deletes a document at once, and forgets its state and groups too. It needs the role admin. */
    public Receipt purge(String id) {
        return transport.call(ApiCall.delete(documentPath("documents", id)).with("purge", true), Receipt.class);
    }

    /** The outcomes of up to 1,000 earlier writes: those known once all are, or when the wait is over. They are kept for an hour. */
    public List<Receipt> receipts(Collection<UUID> writeIds, Duration wait) {
        ApiCall call = ApiCall.post(path + "/receipts", new Receipt.Lookup(List.copyOf(writeIds)));
        return transport
                .call(call.waiting(wait).asRepeatable(), Receipt.Results.class)
                .results();
    }

    /** What would make the search of this tenant's documents better, such as another model. It needs the role write. */
    public List<String> advice() {
        return transport.items(ApiCall.get(path + "/advice"), String.class);
    }

    /** A document's state; empty if there is none that the key may see. */
    public Optional<DocumentStatus> document(String id) {
        return transport.find(ApiCall.get(documentPath("documents", id)), DocumentStatus.class);
    }

    /** The states of the documents whose ids start with the prefix, in order of id. Deleted ones are among them. */
    public Paged<DocumentStatus> documents(String prefix) {
        return transport.paged(ApiCall.get(path + "/documents").with("prefix", prefix), DocumentStatus.class);
    }

    /** The same, for the documents in one state. */
    public Paged<DocumentStatus> documents(String prefix, DocumentStatus.State state) {
        return transport.paged(
                ApiCall.get(path + "/documents").with("prefix", prefix).with("state", state.label()),
                DocumentStatus.class);
    }

    /** A document's passages in order, if a search with these groups could find them. With none, the key's own apply. */
    public Paged<StoredPassage> passages(String documentId, String... groups) {
        ApiCall call = ApiCall.get(path + "/passages").with("document_id", documentId);
        for (String group : groups) {
            call = call.with("group", group);
        }
        return transport.paged(call, StoredPassage.class);
    }

    /** Returns how many documents were deleted, or would be in a dry run. If it fails part of the way, send it again. */
    public long deleteAll(DeletionRequest request) {
        return transport
                .call(
                        ApiCall.post(path + "/deletions", request)
                                .asRepeatable()
                                .allowing(WHOLE_TENANT_TIME),
                        DeletionRequest.Deleted.class)
                .count();
    }

    /**
     * Gives each document that the key may see as a line of JSON, which {@link #writeLines} takes back. It runs on the
     * caller's thread and holds one line at a time. An export that is cut short throws.
     */
    public void export(Consumer<String> lines) {
        transport.download(ApiCall.get(path + "/export").allowing(WHOLE_TENANT_TIME), lines);
    }

    private String documentPath(String route, String id) {
        if (id.isEmpty()) {
            throw new IllegalArgumentException("A document's id must not be empty");
        }
        return path + "/" + route + "/" + ApiCall.encode(id);
    }

    private static ObjectNode fieldsOf(WriteRequest request) {
        return Transport.JSON.<ObjectNode>valueToTree(request).without("id");
    }

    private static ApiCall sentWith(WriteOptions options, ApiCall call) {
        return call.with("lane", options.bulk() ? "bulk" : null).waiting(options.waitTime());
    }
}
