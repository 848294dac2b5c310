package dev.lastro.server.api.access;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.lastro.client.model.ErrorCode;
import dev.lastro.client.model.Role;
import dev.lastro.index.key.ApiKey;
import dev.lastro.index.key.Grant;
import dev.lastro.index.key.Keys;
import dev.lastro.runtime.health.DatabaseHealth;
import dev.lastro.server.api.ApiSettings;
import dev.lastro.server.api.error.ApiException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** Finds the key behind a secret, and remembers it for a moment, or through an outage of PostgreSQL. */
@Component
public class Authenticator {

    /** The bound on how long a revoked key goes on working in another process. */
    private static final Duration TRUSTED_FOR = Duration.ofSeconds(2);

    private static final int MAX_KEYS_KEPT = 100_000;
    private static final ApiKey FIRST_ADMIN = new ApiKey(
            "admin-key",
            "lastro.admin-key",
            new Grant(Grant.EVERY_TENANT, Set.of(Role.ADMIN), null, null),
            Instant.EPOCH,
            null);

    private record Checked(ApiKey key, Instant at) {}

    private final Keys keys;
    private final DatabaseHealth database;
    private final Clock clock;
    private final Duration grace;
    private final @Nullable String firstAdminHash;
    private final Cache<String, Checked> known =
            Caffeine.newBuilder().maximumSize(MAX_KEYS_KEPT).build();

    Authenticator(Keys keys, DatabaseHealth database, ApiSettings settings, Environment environment, Clock clock) {
        this.keys = keys;
        this.database = database;
        this.clock = clock;
        this.grace = settings.keyGrace();
        String adminKey = environment.getProperty("lastro.admin-key", "");
        this.firstAdminHash = adminKey.isBlank() ? null : Keys.hash(adminKey.strip());
    }

    /** Only hashes are compared, so the time that a comparison takes says nothing about a secret. */
    public ApiKey authenticate(String secret) {
        String hash = Keys.hash(secret);
        if (hash.equals(firstAdminHash)) {
            return FIRST_ADMIN;
        }
        Checked earlier = known.getIfPresent(hash);
        if (earlier != null && isWithin(earlier, TRUSTED_FOR)) {
            return earlier.key();
        }
        return database.ifUp(() -> check(hash))
                .or(() -> Optional.ofNullable(earlier)
                        // A pool that is only busy is no outage: the key may have been revoked meanwhile.
                        .filter(checked -> isWithin(checked, grace) && !database.answersNow())
                        .map(Checked::key))
                .orElseThrow(ApiException::databaseDown);
    }

    void remember(Keys.Issued issued) {
        known.put(Keys.hash(issued.secret()), new Checked(issued.key(), clock.instant()));
    }

    public void forget(String keyId) {
        known.asMap().values().removeIf(checked -> checked.key().id().equals(keyId));
    }

    private ApiKey check(String hash) {
        Instant now = clock.instant();
        Optional<ApiKey> key = keys.findByHash(hash);
        if (key.isEmpty()) {
            known.invalidate(hash);
            throw new ApiException(ErrorCode.UNAUTHORIZED, "The key is unknown or has been revoked");
        }
        known.put(hash, new Checked(key.get(), now));
        return key.get();
    }

    private boolean isWithin(Checked checked, Duration age) {
        return clock.instant().isBefore(checked.at().plus(age));
    }
}
