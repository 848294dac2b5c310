package dev.lastro.consumer.indexing;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.lastro.index.passage.Passage;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Vectors that have been paid for and not yet stored. When a batch has to be taken apart or is interrupted, the next try starts from these.
 */
@Component
class UncommittedVectors {

    private static final long MAX_BYTES = 32L << 20;
    private static final Duration LONGEST_KEPT = Duration.ofMinutes(10);

    record Key(int generationId, String tenant, UUID hash) {}

    private final Cache<Key, float[]> cache = Caffeine.newBuilder()
            .expireAfterWrite(LONGEST_KEPT)
            .maximumWeight(MAX_BYTES)
            .<Key, float[]>weigher((key, vector) -> vector.length * Float.BYTES)
            .build();

    float @Nullable [] find(Key key) {
        return cache.getIfPresent(key);
    }

    void keep(Key key, float[] vector) {
        cache.put(key, vector);
    }

    void forget(int generationId, String tenant, List<Passage> committed) {
        committed.forEach(passage -> cache.invalidate(new Key(generationId, tenant, passage.hash())));
    }
}
