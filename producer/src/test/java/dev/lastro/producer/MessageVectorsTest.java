package dev.lastro.producer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastro.protocol.Limits;
import dev.lastro.protocol.MessageCodec;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The Python client's tests check the same file. A write and a message leave out the fields of {@link #usual}. */
class MessageVectorsTest {

    private static final JsonMapper JSON = JsonMapper.shared();

    private final MessageCodec codec = new MessageCodec(Limits.DEFAULT);

    @TestFactory
    Stream<DynamicTest> eachWriteBecomesItsMessageOrIsRefused() {
        JsonNode vectors =
                JSON.readTree(Path.of(System.getProperty("lastro.root"), "shared/protocol/message-vectors.json"));
        return vectors.valueStream()
                .map(vector -> DynamicTest.dynamicTest(vector.get("name").asString(), () -> check(expanded(vector))));
    }

    private void check(JsonNode vector) {
        InMemoryLastroProducer producer = new InMemoryLastroProducer();
        Publishable item = itemOf(usual().setAll((ObjectNode) vector.get("write")));
        if (vector.has("invalid")) {
            assertThatThrownBy(() -> producer.publish(item))
                    .isInstanceOf(InvalidDocumentException.class)
                    .hasMessageContaining(vector.get("invalid").toString());
            return;
        }
        assertThat(producer.publish(item).lane().routingKey())
                .isEqualTo(vector.get("lane").asString());
        ObjectNode message =
                (ObjectNode) JSON.readTree(codec.encode(producer.writes().getFirst()));
        assertThat(message.remove(List.of("sent_at", "write_id")))
                .isEqualTo(usual().put("schema", 1).setAll((ObjectNode) vector.get("message")));
    }

    private static ObjectNode usual() {
        return JSON.createObjectNode()
                .put("collection", "default")
                .put("tenant", "acme")
                .put("id", "a");
    }

    private static Publishable itemOf(ObjectNode write) {
        String id = write.get("id").asString();
        String collection = write.get("collection").asString();
        String tenant = write.get("tenant").asString();
        if (write.has("delete")) {
            return new Deletion(
                    id,
                    collection,
                    tenant,
                    write.has("version") ? write.get("version").asLong() : null);
        }
        Document.Builder document = Document.builder(id)
                .collection(collection)
                .tenant(tenant)
                .text(write.path("text").stringValue(null))
                .title(write.path("title").stringValue(null))
                .url(write.path("url").stringValue(null))
                .language(write.path("language").stringValue(null))
                .source(write.path("source").stringValue(null));
        write.optional("version").ifPresent(version -> document.version(version.asLong()));
        write.optional("file").ifPresent(file -> document.file(file.binaryValue()));
        write.optional("groups").ifPresent(groups -> document.groups(JSON.treeToValue(groups, String[].class)));
        write.optional("metadata")
                .ifPresent(fields ->
                        document.metadata(JSON.treeToValue(fields, new TypeReference<Map<String, Object>>() {})));
        write.optional("deliver_by").ifPresent(time -> document.deliverBy(Instant.parse(time.asString())));
        return document.build();
    }

    /** Spells out each long string, which the file gives as {@code repeat} and {@code times}. */
    private static JsonNode expanded(JsonNode node) {
        if (node.has("repeat")) {
            return JSON.stringNode(
                    node.get("repeat").asString().repeat(node.get("times").asInt()));
        }
        node.properties().forEach(field -> field.setValue(expanded(field.getValue())));
        return node;
    }
}
