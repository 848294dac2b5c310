package dev.lastro.server.api.admin;

import dev.lastro.client.model.CollectionReply;
import dev.lastro.index.collection.Redaction;
import dev.lastro.protocol.Names;
import dev.lastro.server.api.error.ApiException;
import dev.lastro.text.redaction.Allowance;
import dev.lastro.text.redaction.PersonalData;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A collection's {@code redact}. A request may give true, false, a list of kinds, or the object that replies show. */
final class RedactionSetting {

    private static final int MAX_FIELD_BYTES = 256;

    private static final int MAX_ALLOWED = 200;
    private static final Pattern ALLOWABLE =
            Pattern.compile("(?U)(?:[^\\s@*]*@)?[\\w-]+(?:\\.[\\w-]+)+|(?=(?:\\D*\\d){6})[\\w ()+./-]+");

    private RedactionSetting() {}

    static CollectionReply.RedactSetting of(Redaction redaction) {
        return new CollectionReply.RedactSetting(
                redaction.kinds().stream().sorted().map(PersonalData::label).toList(),
                redaction.exempt().stream().sorted().toList(),
                redaction.allowance().values().stream().sorted().toList(),
                redaction.allowance().strict());
    }

    /** Whatever the request leaves out stays as it is. */
    static Redaction apply(@Nullable JsonNode request, Redaction current) {
        if (request == null || request.isNull()) {
            return current;
        }
        if (request.isBoolean()) {
            return new Redaction(
                    request.booleanValue() ? Redaction.EVERYTHING.kinds() : Set.of(),
                    current.exempt(),
                    current.allowance());
        }
        if (request.isArray()) {
            return new Redaction(kinds(request), current.exempt(), current.allowance());
        }
        if (!request.isObject() || !Set.of("kinds", "exempt", "allow", "strict").containsAll(request.propertyNames())) {
            throw ApiException.invalid(
                    "\"redact\" must be true, false, a list of kinds, or an object with \"kinds\", \"exempt\", \"allow\" and \"strict\"");
        }
        return new Redaction(
                request.has("kinds") ? kinds(request.get("kinds")) : current.kinds(),
                request.has("exempt") ? fields(request.get("exempt")) : current.exempt(),
                new Allowance(
                        request.has("strict")
                                ? strict(request.get("strict"))
                                : current.allowance().strict(),
                        request.has("allow")
                                ? allowed(request.get("allow"))
                                : current.allowance().values()));
    }

    private static boolean strict(JsonNode flag) {
        if (!flag.isBoolean()) {
            throw ApiException.invalid("\"strict\" must be true or false");
        }
        return flag.booleanValue();
    }

    private static Set<String> allowed(JsonNode list) {
        if (list.size() > MAX_ALLOWED) {
            throw ApiException.invalid("\"allow\" may have " + MAX_ALLOWED + " values at most");
        }
        Set<String> values = strings("allow", list)
                .map(value -> Names.check("allow", value.strip(), MAX_FIELD_BYTES))
                .collect(Collectors.toSet());
        if (!values.stream().allMatch(ALLOWABLE.asMatchPredicate())) {
            throw ApiException.invalid(
                    "each of \"allow\" must be an e-mail address, a domain such as example.org, or a whole number, with no wildcard");
        }
        return values;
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
