package dev.lastro.server.api.access;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.client.model.ErrorCode;
import dev.lastro.client.model.Role;
import dev.lastro.index.key.Grant;
import dev.lastro.index.search.Scope;
import dev.lastro.protocol.Names;
import dev.lastro.server.api.error.ApiException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An authenticated request.
 *
 * @param namedTenant the {@code Lastro-Tenant} header, decoded
 * @param lowPriority whether it volunteers to be the first shed
 */
public record Caller(String keyId, Grant grant, @Nullable String namedTenant, boolean lowPriority) {

    /** The tenant that the request acts in. */
    public String tenant() {
        if (grant.spansTenants()) {
            if (namedTenant == null) {
                throw new ApiException(
                        ErrorCode.TENANT_REQUIRED,
                        "This key is for every tenant; name one in the Lastro-Tenant header");
            }
            return Names.tenant(namedTenant);
        }
        if (namedTenant != null && !namedTenant.equals(grant.tenant())) {
            throw ApiException.forbidden("Lastro-Tenant names a tenant that this key is not for");
        }
        return grant.tenant();
    }

    /** For a request that reads no tenant's documents. */
    public Optional<String> tenantIfAny() {
        return grant.spansTenants() && namedTenant == null ? Optional.empty() : Optional.of(tenant());
    }

    /** The groups that the request names, or the key's own if it names none. Null if neither has any. */
    public @Nullable List<String> groups(@Nullable List<String> named) {
        if (named == null) {
            return grant.groups();
        }
        if (grant.groups() != null && !grant.groups().containsAll(named)) {
            throw ApiException.forbidden("\"groups\" names a group that this key does not have");
        }
        return named;
    }

    public Scope scope(@Nullable List<String> namedGroups) {
        return new Scope(tenant(), requireNonNullElse(groups(namedGroups), List.of()));
    }

    /** Throws unless the key has the role, or is an admin's. */
    public void require(Role... anyOf) {
        if (Stream.of(anyOf).noneMatch(grant::allows)) {
            throw ApiException.forbidden("This needs a key with the role "
                    + Stream.of(anyOf).map(Role::label).collect(Collectors.joining(" or ")));
        }
    }
}
