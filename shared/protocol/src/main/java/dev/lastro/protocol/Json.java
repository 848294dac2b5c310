package dev.lastro.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.HexFormat;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The one JSON dialect of the protocol. */
final class Json {

    static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    // A repeated "groups" must not be settled by whichever parser reads it.
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    // Escaped surrogates survive the trip even when one has lost its pair.
                    .disable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
                    .build())
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .enable(JsonNodeFeature.WRITE_PROPERTIES_SORTED)
            .build();

    private static final String BYTE_ORDER_MARK = "\uFEFF";

    /** An escaped backslash is matched too, so that its second half is not taken for the start of an escape. */
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:\\\\|u([dD][89a-fA-F]\\p{XDigit}{2}))");

    private Json() {}

    static ObjectNode object(byte[] bytes) {
        JsonNode node;
        try {
            node = MAPPER.readTree(unescapeSurrogates(characters(bytes)));
        } catch (JacksonException e) {
            throw new InvalidWriteException(InvalidWriteException.MALFORMED, "not valid JSON" + explain(e));
        } catch (NumberFormatException e) {
            // Jackson lets this one through, for an exponent that no BigDecimal can have.
            throw new InvalidWriteException(InvalidWriteException.MALFORMED, "a number's exponent is out of range");
        }
        if (node instanceof ObjectNode object) {
            return object;
        }
        throw new InvalidWriteException(InvalidWriteException.MALFORMED, "expected a JSON object");
    }

    /** Jackson refuses an escaped lone surrogate in a metadata key, which is for the worker to clean, but not a raw one. */
    private static String unescapeSurrogates(String json) {
        if (!json.contains("\\u")) {
            return json;
        }
        return ESCAPE.matcher(json)
                .replaceAll(escape ->
                        escape.group(1) == null ? "$0" : Character.toString(HexFormat.fromHexDigits(escape.group(1))));
    }

    private static String characters(byte[] bytes) {
        try {
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
        } catch (CharacterCodingException e) {
            throw new InvalidWriteException(InvalidWriteException.MALFORMED, "not valid JSON: not UTF-8");
        }
    }

    /** The parser's own message may quote the document, so only its kind and place are passed on. */
    private static String explain(JacksonException e) {
        String message = String.valueOf(e.getOriginalMessage());
        String place = e.getLocation() == null || e.getLocation().getCharOffset() < 0
                ? ""
                : " at character " + e.getLocation().getCharOffset();
        if (message.startsWith("Duplicate")) {
            return ": a field is repeated" + place;
        }
        if (message.contains("exceeds the maximum")) {
            return ": nested too deeply, or a name or number is too long";
        }
        return place;
    }
}
