package dev.lastro.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class MessageCodecTest {

    private static final String HEAD = "{\"schema\":1,\"collection\":\"c\",\"tenant\":\"t\",\"sent_at\":5,";
    private static final DocumentKey KEY = new DocumentKey("default", "acme", "faq/devolução 1");
    private static final Schema SCHEMA = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
            .getSchema(MessageCodec.class.getResourceAsStream("message.schema.json"));

    private final MessageCodec codec = new MessageCodec(Limits.DEFAULT);

    static Stream<Write> writes() {
        Metadata metadata = Metadata.of(Map.of("year", 2024, "price", 1.5, "tags", List.of("a", "b")));
        Content full =
                new Content("text", "Title", "https://example.org", metadata, List.of("b", "a"), "pt-BR", "wiki");
        return Stream.of(
                new Write(
                        KEY,
                        Version.numbered(7),
                        new Change.Upsert(full, Instant.EPOCH.plusSeconds(9)),
                        5,
                        UUID.randomUUID(),
                        List.of("a")),
                new Write(KEY, Version.clock(5), new Change.Upsert(Content.of(""), null), 5, null, null),
                new Write(KEY, Version.clock(9), new Change.Delete(), 5, null, null));
    }

    @ParameterizedTest
    @MethodSource("writes")
    void aWriteSurvivesTheWireAndFitsThePublishedSchema(Write write) {
        byte[] body = codec.encode(write);

        assertThat(codec.decode(body)).isEqualTo(write);
        assertThat(Envelope.salvage(body)).isEqualTo(Envelope.of(write));
        assertThat(SCHEMA.validate(new String(body, UTF_8), InputFormat.JSON)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "id":"a"}                                        | "text" is required
            "id":"a","txt":"x"}                              | unknown field "txt"
            "id":"a","text":"x","group":["hr"]}              | unknown field "group"
            "id":"a","text":"x","groups":[]}                 | "groups" must not be empty
            "id":"a","text":"x","groups":"hr"}               | "groups" must be an array of strings
            "id":"a","text":7}                               | "text" must be a string
            "id":"a","text":"x","version":-1}                 | "version" must be a whole number
            "id":"a","text":"x","version":9007199254740992}  | "version" must be a whole number
            "id":"a","text":"x","metadata":[]}               | "metadata" must be an object
            "id":"a","text":"x","delete":true}               | unknown field "text"
            "id":"","text":"x"}                              | "id" must not be empty
            """)
    void theCodecAndTheSchemaRefuseTheSameMessages(String rest, String reason) {
        assertThatThrownBy(() -> decode(HEAD + rest)).hasMessageContaining(reason);
        assertThat(SCHEMA.validate(HEAD + rest, InputFormat.JSON)).isNotEmpty();
    }

    @Test
    void anIdThatCannotBeStoredIsRefusedWithTheReason() {
        assertThatThrownBy(() -> decode(HEAD + "\"id\":\"a\\u0000\",\"text\":\"\"}"))
                .hasMessageContaining("NUL");
        assertThatThrownBy(() -> decode(HEAD + "\"id\":\"a\\ud800\",\"text\":\"\"}"))
                .hasMessageContaining("surrogate");
    }

    @Test
    void aParseErrorDoesNotQuoteTheDocument() {
        assertThatThrownBy(() -> decode("{\"text\": secret}"))
                .hasMessageContaining("not valid JSON at character")
                .hasMessageNotContaining("secret");
    }

    @Test
    void anUnknownSchemaHasItsOwnCodeAndKeepsItsDocument() {
        String message = HEAD.replace("\"schema\":1", "\"schema\":2") + "\"id\":\"a\",\"groups\":7}";

        assertThatExceptionOfType(InvalidWriteException.class)
                .isThrownBy(() -> decode(message))
                .matches(e -> e.code().equals("unknown_schema"));
        assertThat(Envelope.salvage(message.getBytes(UTF_8)))
                .isEqualTo(new Envelope(
                        new DocumentKey("c", "t", "a"), Version.clock(5), 5L, null, List.of(), null, null));
    }

    @Test
    void limitsAreInBytesAndHoldAtTheirEdge() {
        MessageCodec small = new MessageCodec(new Limits(4, 1_000, 1_024, 100, 2));

        assertThat(small.encode(upsert("éé", "{\"a\":{}}"))).isNotEmpty();
        assertThatThrownBy(() -> small.encode(upsert("ééa", "{}"))).hasMessage("\"text\" is 5 bytes; the limit is 4");
        assertThatThrownBy(() -> small.encode(upsert("", "{\"a\":{\"b\":[]}}"))).hasMessageContaining("3 levels");
    }

    @Test
    void theFingerprintIgnoresOrderButNotWhichFieldHoldsAValue() {
        Content content =
                new Content("t", "x", null, Metadata.parse("{\"a\":1,\"b\":2}"), List.of("p", "q"), null, null);
        Content reordered =
                new Content("t", "x", null, Metadata.parse("{\"b\":2, \"a\":1}"), List.of("q", "p"), null, null);
        Content moved = new Content("t", null, "x", content.metadata(), content.groups(), null, null);

        assertThat(content.fingerprint()).isEqualTo(reordered.fingerprint()).isNotEqualTo(moved.fingerprint());
    }

    @Property(seed = "1", tries = 300)
    void anyTextSurvivesTheWire(
            @ForAll @CharRange(from = 0, to = 'z') @CharRange(from = 0xD7F0, to = 0xE010) String text) {
        Content content = new Content(text, text, null, Metadata.of(Map.of("k" + text, text)), null, null, null);
        Write write = new Write(KEY, Version.clock(5), new Change.Upsert(content, null), 5, null, null);

        assertThat(codec.decode(codec.encode(write))).isEqualTo(write);
    }

    @Property(seed = "2", tries = 2_000)
    void aDamagedMessageIsReadOrRefusedButNeverCrashes(@ForAll @IntRange(max = 10_000) int place, @ForAll byte damage) {
        byte[] body = codec.encode(writes().findFirst().orElseThrow());
        body[place % body.length] = damage;

        Envelope envelope = Envelope.salvage(body);
        try {
            assertThat(Envelope.of(codec.decode(body))).isEqualTo(envelope);
        } catch (InvalidWriteException refusal) {
            assertThat(refusal.getMessage()).isNotBlank();
        }
    }

    private Write decode(String json) {
        return codec.decode(json.getBytes(UTF_8));
    }

    private static Write upsert(String text, String metadata) {
        Content content = new Content(text, null, null, Metadata.parse(metadata), null, null, null);
        return new Write(KEY, Version.clock(5), new Change.Upsert(content, null), 5, null, null);
    }
}
