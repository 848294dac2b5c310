package dev.lastro.index.collection;

import dev.lastro.protocol.Metadata;
import dev.lastro.text.redaction.Allowance;
import dev.lastro.text.redaction.PersonalData;
import dev.lastro.text.redaction.Redactor;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a collection takes out of documents and questions.
 *
 * @param exempt metadata fields that are kept as sent, with all that is nested in them; a nested one is named with dots
 */
public record Redaction(Set<PersonalData> kinds, Set<String> exempt, Allowance allowance) {

    public static final Redaction DEFAULT =
            new Redaction(EnumSet.allOf(PersonalData.class), Set.of(), Allowance.DEFAULT);
    public static final Redaction EVERYTHING = new Redaction(DEFAULT.kinds, Set.of(), Allowance.NOTHING);

    /** From the columns of a collection's row. */
    static Redaction of(String[] kinds, String[] exempt, String[] allowed, boolean strict) {
        return new Redaction(
                Arrays.stream(kinds)
                        .flatMap(label -> PersonalData.named(label).stream())
                        .collect(Collectors.toSet()),
                Set.of(exempt),
                new Allowance(strict, Set.of(allowed)));
    }

    public Redactor newRedactor() {
        return new Redactor(kinds, allowance);
    }

    public String apply(String text) {
        return newRedactor().redact(text);
    }

    public Metadata apply(Metadata metadata, Redactor redactor) {
        return kinds.isEmpty() || metadata.equals(Metadata.EMPTY)
                ? metadata
                : Metadata.of(apply("", metadata.tree(), redactor));
    }

    /** Redacts the value at a path. A number that is personal data becomes the string of its placeholder. */
    public JsonNode apply(String path, JsonNode value, Redactor redactor) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        if (exempt.stream().anyMatch(field -> path.equals(field) || path.startsWith(field + "."))) {
            return value;
        }
        if (value.isObject()) {
            ObjectNode object = nodes.objectNode();
            value.forEachEntry((name, inner) ->
                    object.set(name, apply(path.isEmpty() ? name : path + "." + name, inner, redactor)));
            return object;
        }
        if (value.isArray()) {
            return nodes.arrayNode()
                    .addAll(value.valueStream()
                            .map(element -> apply(path, element, redactor))
                            .toList());
        }
        if (value.isString() || value.isIntegralNumber()) {
            String redacted = redactor.redactValue(path, value.asString());
            return redacted.equals(value.asString()) ? value : nodes.stringNode(redacted);
        }
        return value;
    }
}
