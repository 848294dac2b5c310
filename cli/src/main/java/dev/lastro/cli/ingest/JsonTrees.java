package dev.lastro.cli.ingest;

import dev.lastro.cli.terminal.CliException;
import java.io.Reader;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** JSON as trees: the records in users' files, and the results that the commands make themselves. */
public final class JsonTrees {

    private static final JsonMapper MAPPER = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            // What a user wrote must reach the server as it was: no repeated field settled, no digit rounded.
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
            .build();

    private JsonTrees() {}

    public static ObjectNode object() {
        return MAPPER.createObjectNode();
    }

    /** Throws a {@link JacksonException} if the text is not JSON. */
    public static JsonNode parse(String text) {
        return tree(() -> MAPPER.readTree(text));
    }

    /** For a text that is too large to be one tree. It may have the comments and last commas of one kept by hand. */
    public static JsonParser parser(Reader in) {
        return MAPPER.reader()
                .withFeatures(JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_JAVA_COMMENTS)
                .createParser(in);
    }

    /** The value that starts at the parser's current token. */
    public static JsonNode nextValue(JsonParser parser) {
        return tree(() -> MAPPER.reader()
                .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .readTree(parser));
    }

    /** Jackson has no exception of its own for an exponent that no BigDecimal can have. */
    private static JsonNode tree(Supplier<JsonNode> reading) {
        try {
            return reading.get();
        } catch (NumberFormatException e) {
            throw new StreamConstraintsException("A number's exponent is out of range");
        }
    }

    public static byte[] bytes(JsonNode node) {
        return MAPPER.writeValueAsBytes(node);
    }

    public static JsonNode of(Object value) {
        return MAPPER.valueToTree(value);
    }

    /** Reads a user's record as one of the API's, and throws what the function makes of the first field that does not fit. */
    public static <T> T as(Class<T> type, JsonNode record, Function<String, CliException> fault) {
        try {
            return MAPPER.readerFor(type)
                    .with(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                    .readValue(record);
        } catch (UnrecognizedPropertyException e) {
            throw fault.apply("unknown field \"" + e.getPropertyName() + "\"");
        } catch (DatabindException e) {
            throw fault.apply("\"" + e.getPath().getFirst().getPropertyName() + "\" has the wrong type or form");
        }
    }

    /** Sets a field to a string, a number, a list or a tree, and leaves it out for null. */
    public static void putIfGiven(ObjectNode object, String name, @Nullable Object value) {
        if (value != null) {
            object.set(name, MAPPER.valueToTree(value));
        }
    }
}
