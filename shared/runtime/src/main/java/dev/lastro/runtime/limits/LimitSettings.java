package dev.lastro.runtime.limits;

import dev.lastro.protocol.Limits;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.util.unit.DataSize;

/** The settings under {@code lastro.limits}. */
@ConfigurationProperties("lastro.limits")
public record LimitSettings(
        DataSize text,
        DataSize message,
        DataSize file,
        DataSize id,
        DataSize metadata,
        int metadataDepth,
        int batchLines,
        DataSize batch,
        int queryCharacters,
        int filterDepth) {

    public LimitSettings {
        if (text.compareTo(message) > 0) {
            throw new IllegalArgumentException("lastro.limits.text must not exceed lastro.limits.message");
        }
    }

    public Limits forWrites() {
        return new Limits(bytes(text), bytes(message), bytes(id), bytes(metadata), metadataDepth);
    }

    public static int bytes(DataSize size) {
        return Math.toIntExact(size.toBytes());
    }
}
