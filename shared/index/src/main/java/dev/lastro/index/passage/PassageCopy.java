package dev.lastro.index.passage;

import dev.lastro.index.database.CopyRows;
import dev.lastro.index.database.Database;
import dev.lastro.text.analysis.Analyser;
import dev.lastro.text.chunking.Chunk;
import java.nio.ByteBuffer;

/** New passages on their way into one generation, in one COPY. */
final class PassageCopy {

    private static final String COPY = """
            copy passages (generation_id, tenant, document_key, hash, start_point, end_point, page, heading,
                           tokens, language, words, embedding, lexemes, text)
            from stdin (format binary)
            """;

    private static final int COLUMNS = 14;

    private final int generationId;
    private final CopyRows rows = new CopyRows();

    PassageCopy(int generationId) {
        this.generationId = generationId;
    }

    void add(String tenant, long documentKey, Passage passage, float[] vector) {
        Chunk chunk = passage.chunk();
        Analyser.Indexed terms = Analyser.index(chunk.embeddedText(), passage.language());
        rows.row(COLUMNS)
                .integer(generationId)
                .text(tenant)
                .bigint(documentKey)
                .uuid(passage.hash())
                .integer(chunk.start())
                .integer(chunk.end())
                .integer(chunk.page())
                .text(chunk.heading())
                .integer(chunk.tokens())
                .text(passage.language().label())
                .integer(terms.length())
                .bytes(halfvec(vector))
                .bytes(TsVector.binary(terms))
                .text(chunk.text());
    }

    void send(Database database) {
        database.copy(COPY, rows);
    }

    /** As pgvector's {@code halfvec_recv} reads it: the dimensions, two unused bytes, and the values. */
    private static byte[] halfvec(float[] vector) {
        ByteBuffer bytes = ByteBuffer.allocate(Short.BYTES * (2 + vector.length));
        bytes.putShort((short) vector.length).putShort((short) 0);
        for (float value : vector) {
            bytes.putShort(Float.floatToFloat16(value));
        }
        return bytes.array();
    }
}
