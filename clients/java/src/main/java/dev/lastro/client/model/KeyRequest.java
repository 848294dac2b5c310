package dev.lastro.client.model;

import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A key to create. */
public record KeyRequest(
        @Nullable String tenant,
        @Nullable List<Role> roles,
        @Nullable List<String> groups,
        @Nullable String name,
        @Nullable Integer rateLimit) {
    /** The tenant {@code *} stands for every tenant, and is needed for the roles observe and admin. */
    public static KeyRequest of(String tenant, Role... roles) {
        return new KeyRequest(tenant, List.of(roles), null, null, null);
    }

    /** Confines the key to these groups. */
    public KeyRequest withGroups(Collection<String> others) {
        return new KeyRequest(tenant, roles, List.copyOf(others), name, rateLimit);
    }

    public KeyRequest withName(String other) {
        return new KeyRequest(tenant, roles, groups, other, rateLimit);
    }

    /** Requests a second, to each API process. */
    public KeyRequest withRateLimit(int perSecond) {
        return new KeyRequest(tenant, roles, groups, name, perSecond);
    }
}
