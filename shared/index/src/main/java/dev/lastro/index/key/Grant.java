package dev.lastro.index.key;

import dev.lastro.client.model.Role;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a key may do.
 *
 * @param groups those that it is confined to; null if it may name any
 * @param rateLimit requests a second to each API process; null if it has no limit
 */
public record Grant(
        String tenant,
        Set<Role> roles,
        @Nullable List<String> groups,
        @Nullable Integer rateLimit) {

    public static final String EVERY_TENANT = "*";

    public boolean allows(Role role) {
        return roles.contains(role) || roles.contains(Role.ADMIN);
    }

    public boolean spansTenants() {
        return tenant.equals(EVERY_TENANT);
    }
}
