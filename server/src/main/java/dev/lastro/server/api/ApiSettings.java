package dev.lastro.server.api;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.util.unit.DataSize;

/**
 * The settings under {@code lastro.api}.
 *
 * @param concurrency requests that work at once; those that only wait for a model, a confirm or a receipt do not count
 * @param intakeMemory the most bytes of write requests held at once
 * @param replyMemory the most bytes of replies that wait for their readers, or for a chat model, at once
 * @param keyGrace how long after its last check a key can go on writing while PostgreSQL is down
 */
@ConfigurationProperties("lastro.api")
public record ApiSettings(int concurrency, DataSize intakeMemory, DataSize replyMemory, Duration keyGrace) {

    public ApiSettings {
        if (concurrency < 1) {
            throw new IllegalArgumentException("lastro.api.concurrency must be 1 or more");
        }
    }
}
