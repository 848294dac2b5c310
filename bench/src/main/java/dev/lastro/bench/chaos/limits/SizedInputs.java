package dev.lastro.bench.chaos.limits;

import static dev.lastro.bench.chaos.limits.InputSender.LAST_WORD;
import static dev.lastro.bench.chaos.limits.InputSender.searchFor;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Makes and sends an input of an exact size, for each thing that has a limit. Each returns what came of it. */
final class SizedInputs {

    /** Their texts are then near 4 MiB, and together they fill a worker's window. */
    private static final int LARGE_LINES = 8;

    private static final int SHORT_TEXT = 100;
    private static final int ESCAPED_PROSE = 64 << 10;

    private final InputSender sender;
    private final RandomGenerator random = new SplittableRandom(1);

    SizedInputs(InputSender sender) {
        this.sender = sender;
    }

    String text(int bytes) {
        return put(document(bytes).toString());
    }

    String extractedText(int bytes) {
        return sender.write("PUT", "/files/large.txt", FillerText.text(bytes, LAST_WORD, random), 1);
    }

    /** A text within its own limit, whose line ends take two bytes each in JSON. */
    String escapedText(int bodyBytes) {
        String json = document(ESCAPED_PROSE).toString();
        int missing = bodyBytes - json.length();
        return put(" ".repeat(missing % 2) + json.replace(LAST_WORD, "\\n".repeat(missing / 2) + LAST_WORD));
    }

    String message(int bytes) {
        ObjectNode message = document(bytes / 2)
                .put("schema", 1)
                .put("collection", InputSender.COLLECTION)
                .put("tenant", sender.tenant())
                .put("id", "published")
                .put("sent_at", System.currentTimeMillis() * 1_000);
        return sender.publish(padded(message.toString(), bytes));
    }

    String file(int bytes) {
        return sender.write("PUT", "/files/large.docx", WordFile.of(bytes, LAST_WORD, random), 1);
    }

    String batchLines(int lines) {
        return sender.write("POST", "/documents", batch(lines, SHORT_TEXT), lines);
    }

    String batchBytes(int bytes) {
        // A hundredth is left for the escapes and the fields.
        int textBytes = bytes / LARGE_LINES / 100 * 99;
        return sender.write("POST", "/documents", padded(batch(LARGE_LINES, textBytes), bytes), LARGE_LINES);
    }

    /** Of two-byte letters, which take six bytes each in the path. */
    String id(int bytes) {
        String id = "%C3%A9".repeat(bytes / 2) + "x".repeat(bytes % 2);
        return sender.write("PUT", "/documents/" + id, document(SHORT_TEXT).toString(), 1);
    }

    String title(int bytes) {
        return putWith("title", FillerText.text(bytes, "title", random));
    }

    String url(int bytes) {
        String site = "https://example.com/";
        return putWith("url", site + "x".repeat(bytes - site.length()));
    }

    String source(int bytes) {
        return putWith("source", "x".repeat(bytes));
    }

    String tenant(int bytes) {
        return new SizedInputs(sender.inTenant("x".repeat(bytes))).text(SHORT_TEXT);
    }

    String groupBytes(int bytes) {
        return putFor(List.of("x".repeat(bytes)));
    }

    String groups(int count) {
        return putFor(
                IntStream.range(0, count).mapToObj(group -> "group-" + group).toList());
    }

    String metadataBytes(int bytes) {
        ObjectNode document = document(SHORT_TEXT);
        String note = FillerText.text(bytes - "{\"note\":\"\"}".length(), LAST_WORD, random);
        document.putObject("metadata").put("note", note.replace('\n', ' '));
        return put(document.toString());
    }

    String metadataDepth(int levels) {
        ObjectNode document = document(SHORT_TEXT);
        ObjectNode inner = document.putObject("metadata");
        for (int level = 1; level < levels; level++) {
            inner = inner.putObject("inner");
        }
        inner.put("level", levels);
        return put(document.toString());
    }

    String query(int characters) {
        return search(searchFor(FillerText.text(characters, LAST_WORD, random)));
    }

    String hits(int count) {
        return search(searchFor(LAST_WORD).put("k", count));
    }

    String evidence(int passages) {
        return post("/answers", request().put("question", LAST_WORD).put("k", passages));
    }

    String waiting(int seconds) {
        return sender.write(
                "PUT",
                "/documents/one?wait=" + seconds + "s",
                document(SHORT_TEXT).toString(),
                1);
    }

    String receipts(int count) {
        ObjectNode request = request();
        ArrayNode ids = request.putArray("write_ids");
        IntStream.range(0, count).forEach(id -> ids.add(new UUID(0, id).toString()));
        return post("/receipts", request);
    }

    String pairs(int count) {
        ObjectNode request = request();
        ArrayNode pairs = request.putArray("pairs");
        IntStream.range(0, count)
                .forEach(pair -> pairs.addObject()
                        .put("a", FillerText.text(SHORT_TEXT, LAST_WORD, random))
                        .put("b", FillerText.text(SHORT_TEXT, LAST_WORD, random))
                        .put("same", false));
        return post("/cache/calibration", request);
    }

    String filterDepth(int levels) {
        ObjectNode request = searchFor(LAST_WORD);
        ObjectNode inner = request.putObject("filter");
        for (int level = 1; level < levels; level++) {
            inner = inner.putArray(level % 2 == 0 ? "$and" : "$or").addObject();
        }
        inner.putObject("absent").put("$exists", false);
        return search(request);
    }

    String filterConditions(int count) {
        ObjectNode request = searchFor(LAST_WORD);
        ObjectNode negated = request.putObject("filter").putObject("$not");
        IntStream.range(1, count).forEach(field -> negated.put("absent" + field, field));
        return search(request);
    }

    /** The padding comes first, since a parser stops reading at the last brace. */
    String searchBody(int bytes) {
        String request = searchFor(LAST_WORD).toString();
        return search(" ".repeat(bytes - request.length()) + request);
    }

    private String search(ObjectNode request) {
        return search(request.toString());
    }

    private String search(String request) {
        return afterIndexingOne(() -> sender.search(request));
    }

    private String post(String path, ObjectNode request) {
        return afterIndexingOne(() -> sender.post(path, request));
    }

    private String afterIndexingOne(Supplier<String> request) {
        String stocked = text(SHORT_TEXT);
        return stocked.equals(InputSender.SERVED) ? request.get() : stocked;
    }

    private String putWith(String field, String value) {
        return put(document(SHORT_TEXT).put(field, value).toString());
    }

    private String putFor(List<String> groups) {
        ObjectNode document = document(SHORT_TEXT);
        groups.forEach(document.putArray("groups")::add);
        return new SizedInputs(sender.inGroups(groups)).put(document.toString());
    }

    private String put(String json) {
        return sender.write("PUT", "/documents/one", json, 1);
    }

    private String batch(int lines, int textBytes) {
        return IntStream.range(0, lines)
                .mapToObj(line -> document(textBytes).put("id", "line-" + line).toString())
                .collect(joining("\n"));
    }

    private ObjectNode document(int textBytes) {
        return request().put("text", FillerText.text(textBytes, LAST_WORD, random));
    }

    private static ObjectNode request() {
        return JsonNodeFactory.instance.objectNode();
    }

    private static String padded(String json, int bytes) {
        return json + " ".repeat(bytes - json.length());
    }
}
