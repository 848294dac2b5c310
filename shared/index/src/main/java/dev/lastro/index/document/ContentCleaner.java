package dev.lastro.index.document;

import dev.lastro.protocol.Content;
import dev.lastro.protocol.Metadata;
import dev.lastro.text.cleaning.Cleaner;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Makes a document's text, title and metadata fit to be stored. Ids, urls and groups are kept as they were sent. */
public final class ContentCleaner {

    private ContentCleaner() {}

    public static Content clean(Content sent) {
        return new Content(
                Cleaner.clean(sent.text()),
                sent.title() == null ? null : Cleaner.clean(sent.title()),
                sent.url(),
                Metadata.of(clean(sent.metadata().tree())),
                sent.groups(),
                sent.language(),
                sent.source());
    }

    /** Cleans every name and string. Filters get the same, so that they match what was stored. */
    public static JsonNode clean(JsonNode node) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        if (node.isObject()) {
            ObjectNode object = nodes.objectNode();
            node.forEachEntry((name, value) -> object.set(Cleaner.clean(name), clean(value)));
            return object;
        }
        if (node.isArray()) {
            return nodes.arrayNode()
                    .addAll(node.valueStream().map(ContentCleaner::clean).toList());
        }
        return node.isString() ? nodes.stringNode(Cleaner.clean(node.stringValue())) : node;
    }
}
