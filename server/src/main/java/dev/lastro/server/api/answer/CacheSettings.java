package dev.lastro.server.api.answer;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * The settings under {@code lastro.answers.cache}.
 *
 * @param ttl how long an answer is reused; zero turns both caches of answers off
 */
@ConfigurationProperties("lastro.answers.cache")
public record CacheSettings(Duration ttl, int maxCount) {
    public CacheSettings {
        if (ttl.isNegative() || maxCount < 1) {
            throw new IllegalArgumentException(
                    "lastro.answers.cache.ttl must not be negative, and lastro.answers.cache.max-count must be positive");
        }
    }
}
