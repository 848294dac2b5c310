package dev.lastro.index.database;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.ByteStreamWriter;

/** Rows in COPY's binary format. Nothing in it is escaped or parsed, and the server's errors quote none of it. */
public final class CopyRows {

    /** The signature, no flags, and no extension. */
    private static final byte[] HEADER = "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(ISO_8859_1);

    private static final int NULL_LENGTH = -1;
    private static final byte[] TRAILER = {-1, -1};

    private final ByteArrayOutputStream rows = new ByteArrayOutputStream();

    /** Starts a row, which then needs exactly so many fields. */
    public CopyRows row(int fields) {
        rows.writeBytes(
                ByteBuffer.allocate(Short.BYTES).putShort((short) fields).array());
        return this;
    }

    public CopyRows integer(@Nullable Integer value) {
        return bytes(value == null ? null : bytesOf(value));
    }

    public CopyRows bigint(long value) {
        return bytes(ByteBuffer.allocate(Long.BYTES).putLong(value).array());
    }

    public CopyRows uuid(UUID value) {
        return bytes(ByteBuffer.allocate(2 * Long.BYTES)
                .putLong(value.getMostSignificantBits())
                .putLong(value.getLeastSignificantBits())
                .array());
    }

    public CopyRows text(@Nullable String value) {
        return bytes(value == null ? null : value.getBytes(UTF_8));
    }

    /** A field as its type's own receive function reads it. */
    public CopyRows bytes(byte @Nullable [] field) {
        rows.writeBytes(bytesOf(field == null ? NULL_LENGTH : field.length));
        if (field != null) {
            rows.writeBytes(field);
        }
        return this;
    }

    ByteStreamWriter whole() {
        return ByteStreamWriter.of(
                ByteBuffer.wrap(HEADER), ByteBuffer.wrap(rows.toByteArray()), ByteBuffer.wrap(TRAILER));
    }

    private static byte[] bytesOf(int value) {
        return ByteBuffer.allocate(Integer.BYTES).putInt(value).array();
    }
}
