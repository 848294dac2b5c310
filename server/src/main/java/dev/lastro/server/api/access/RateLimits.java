package dev.lastro.server.api.access;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.lastro.client.model.ErrorCode;
import dev.lastro.client.model.Role;
import dev.lastro.index.key.ApiKey;
import dev.lastro.server.api.error.ApiException;
import io.github.resilience4j.ratelimiter.RateLimiter;
import io.github.resilience4j.ratelimiter.RateLimiterConfig;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** Each key's own limit, counted by each API process for itself. */
@Component
public class RateLimits {

    private static final Duration PERIOD = Duration.ofSeconds(1);
    private static final Duration COSTLY_PERIOD = Duration.ofMinutes(1);
    private static final int COSTLY_LIMIT = 3;

    private final Cache<String, RateLimiter> limiters =
            Caffeine.newBuilder().expireAfterAccess(Duration.ofMinutes(1)).build();

    public void admit(ApiKey key) {
        Integer limit = key.grant().rateLimit();
        if (limit != null
                && !limiters.get(key.id(), id -> limiter(id, limit, PERIOD)).acquirePermission()) {
            throw new ApiException(
                    ErrorCode.RATE_LIMITED, "This key is limited to " + limit + " requests a second", PERIOD);
        }
    }

    /** Bounds what a key without {@code admin} can spend through a route that makes calls a provider may bill. */
    public void admitCostly(Caller caller) {
        if (!caller.grant().allows(Role.ADMIN)
                && !limiters.get("costly " + caller.keyId(), id -> limiter(id, COSTLY_LIMIT, COSTLY_PERIOD))
                        .acquirePermission()) {
            throw new ApiException(
                    ErrorCode.RATE_LIMITED,
                    "This calls every model, so a key without admin may ask " + COSTLY_LIMIT + " times a minute",
                    COSTLY_PERIOD);
        }
    }

    private static RateLimiter limiter(String keyId, int limit, Duration period) {
        return RateLimiter.of(
                keyId,
                RateLimiterConfig.custom()
                        .limitForPeriod(limit)
                        .limitRefreshPeriod(period)
                        .timeoutDuration(Duration.ZERO)
                        .build());
    }
}
