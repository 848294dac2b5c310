package dev.lastro.cli.ingest;

import dev.lastro.protocol.InvalidWriteException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Turns a record from any export into a line that the API takes. Throws {@link InvalidWriteException}s. */
final class Records {

    private static final List<String> OTHER_API_FIELDS =
            List.of("url", "metadata", "groups", "language", "source", "version", "deliver_by", "delete");

    /** Kept as metadata, these would show a document to readers that its line seems to exclude. */
    private static final Pattern LOOKS_LIKE_ACCESS = Pattern.compile("groups?|tenant|collection");

    /** The digits that a double keeps. A longer id with a decimal point or an exponent has been rounded. */
    private static final int EXACT_DIGITS = 15;

    private final Columns columns;
    private final Consumer<String> keptAsMetadata;

    Records(Columns columns, Consumer<String> keptAsMetadata) {
        this.columns = columns;
        this.keptAsMetadata = keptAsMetadata;
    }

    static boolean isDeletion(ObjectNode document) {
        return document.path("delete").booleanValue(false);
    }

    static ObjectNode metadataOf(ObjectNode document) {
        JsonNode metadata =
                document.hasNonNull("metadata") ? document.path("metadata") : document.putObject("metadata");
        if (metadata instanceof ObjectNode object) {
            return object;
        }
        throw new InvalidWriteException("\"metadata\" must be an object");
    }

    String idOf(ObjectNode record) {
        JsonNode given = columns.ids().stream()
                .flatMap(name -> field(record, name).stream())
                .findFirst()
                .orElseThrow(() -> missing(String.join("\" or \"", columns.ids()), "--id-column"));
        JsonNode id = given.has("$oid") ? given.path("$oid") : given;
        // A data frame with a gap in a column writes all of that column's numbers with a decimal point.
        if (id.isFloatingPointNumber()
                && id.canConvertToExactIntegral()
                && id.decimalValue().precision() - id.decimalValue().scale() <= EXACT_DIGITS) {
            return id.decimalValue().toBigInteger().toString();
        }
        if (!(id.isString() || id.isIntegralNumber()) || id.asString().isBlank()) {
            throw new InvalidWriteException("the id must be a whole number, or a string that is not empty");
        }
        return id.asString();
    }

    /** The document without its id. The fields that the API does not have become metadata. */
    ObjectNode document(ObjectNode record) {
        ObjectNode document = JsonTrees.object();
        List<JsonNode> texts = columns.texts().stream()
                .flatMap(name -> field(record, name).stream())
                .toList();
        field(record, columns.title()).ifPresent(title -> document.put("title", words(title, "title")));
        OTHER_API_FIELDS.forEach(name -> field(record, name).ifPresent(value -> document.set(name, value)));
        // Only now, since one field may play two parts, as a url that is also the id does.
        Stream.of(columns.ids(), columns.texts(), List.of(columns.title()), OTHER_API_FIELDS)
                .flatMap(List::stream)
                .forEach(name -> Columns.find(name, record.propertyNames()).ifPresent(record::remove));
        record.propertyNames().forEach(Records::refuseIfAboutAccess);
        if (isDeletion(document)) {
            return document.retain("delete", "version");
        }
        if (texts.isEmpty()) {
            throw missing(String.join("\" or \"", columns.texts()), "--text-column");
        }
        document.put("text", texts.stream().map(text -> words(text, "text")).collect(Collectors.joining("\n\n")));
        record.forEachEntry((name, value) -> keepAsMetadata(document, name, value));
        return document;
    }

    private static Optional<JsonNode> field(ObjectNode record, String wanted) {
        return Columns.find(wanted, record.propertyNames()).map(record::path).filter(value -> !value.isNull());
    }

    /** A title such as 1984 is often exported as a number. */
    private static String words(JsonNode value, String role) {
        if (!value.isString() && !value.isNumber()) {
            throw new InvalidWriteException("the " + role + " must be a string");
        }
        return value.asString();
    }

    private static void refuseIfAboutAccess(String name) {
        if (LOOKS_LIKE_ACCESS.matcher(Columns.plain(name)).matches()) {
            throw new InvalidWriteException("\"" + name + "\" would not limit who finds this document: use \"groups\","
                    + " --tenant or --collection for that, or move it into \"metadata\"");
        }
    }

    private void keepAsMetadata(ObjectNode document, String name, JsonNode value) {
        ObjectNode metadata = metadataOf(document);
        if (metadata.has(name) && !metadata.path(name).equals(value)) {
            throw new InvalidWriteException("\"" + name + "\" has one value in \"metadata\" and another beside it");
        }
        metadata.set(name, value);
        keptAsMetadata.accept(name);
    }

    private static InvalidWriteException missing(String names, String option) {
        return new InvalidWriteException("\"" + names + "\" is missing or empty; " + option + " names another field");
    }
}
