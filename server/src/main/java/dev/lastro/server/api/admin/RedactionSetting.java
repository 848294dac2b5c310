package dev.lastro.server.api.admin;

import dev.lastro.client.model.CollectionReply;
import dev.lastro.index.collection.Redaction;
import dev.lastro.protocol.Names;
import dev.lastro.server.api.error.ApiException;
import dev.lastro.text.redaction.PersonalData;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A collection's {@code redact}. A request may give true, false, a list of kinds, or the object that replies show. */
final class RedactionSetting {

    private static final int MAX_FIELD_BYTES = 256;

    private RedactionSetting() {}

    static CollectionReply.RedactSetting of(Redaction redaction) {
        return new CollectionReply.RedactSetting(
                redaction.kinds().stream().sorted().map(PersonalData::label).toList(),
                redaction.exempt().stream().sorted().toList());
    }

    /** Whatever the request leaves out stays as it is. */
    static Redaction apply(@Nullable JsonNode request, Redaction current) {
        if (request == null || request.isNull()) {
            return current;
        }
        if (request.isBoolean()) {
            return new Redaction(request.booleanValue() ? Redaction.EVERYTHING.kinds() : Set.of(), current.exempt());
        }
        if (request.isArray()) {
            return new Redaction(kinds(request), current.exempt());
        }
        if (!request.isObject() || !Set.of("kinds", "exempt").containsAll(request.propertyNames())) {
            throw ApiException.invalid(
                    "\"redact\" must be true, false, a list of kinds, or an object with \"kinds\" and \"exempt\"");
        }
        return new Redaction(
                request.has("kinds") ? kinds(request.get("kinds")) : current.kinds(),
                request.has("exempt") ? fields(request.get("exempt")) : current.exempt());
    }

    private static Set<PersonalData> kinds(JsonNode list) {
        return strings("kinds", list)
                .map(label -> PersonalData.named(label)
                        .orElseThrow(() -> ApiException.invalid("unknown kind \"" + label + "\"; the kinds are "
                                + String.join(", ", of(Redaction.EVERYTHING).kinds()))))
                .collect(Collectors.toSet());
    }

    private static Set<String> fields(JsonNode list) {
        return strings("exempt", list)
                .map(field -> Names.check("exempt", field, MAX_FIELD_BYTES))
                .collect(Collectors.toSet());
    }

    private static Stream<String> strings(String name, JsonNode list) {
        if (!list.isArray() || !list.valueStream().allMatch(JsonNode::isString)) {
            throw ApiException.invalid("\"" + name + "\" must be an array of strings");
        }
        return list.valueStream().map(JsonNode::stringValue);
    }
}
