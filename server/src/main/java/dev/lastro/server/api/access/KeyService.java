package dev.lastro.server.api.access;

import dev.lastro.client.model.Items;
import dev.lastro.client.model.KeyReply;
import dev.lastro.client.model.KeyRequest;
import dev.lastro.client.model.OwnKey;
import dev.lastro.client.model.Role;
import dev.lastro.index.key.ApiKey;
import dev.lastro.index.key.Grant;
import dev.lastro.index.key.Keys;
import dev.lastro.protocol.Names;
import dev.lastro.server.api.error.ApiException;
import dev.lastro.server.api.error.Validation;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Creates, lists and revokes keys. */
@Service
public class KeyService {

    private static final int MAX_NAME_BYTES = 256;

    private final Keys keys;
    private final Authenticator authenticator;

    KeyService(Keys keys, Authenticator authenticator) {
        this.keys = keys;
        this.authenticator = authenticator;
    }

    public KeyReply create(KeyRequest request) {
        String name = request.name() == null ? null : Names.check("name", request.name(), MAX_NAME_BYTES);
        Keys.Issued issued = keys.issue(name, grantOf(request));
        authenticator.remember(issued);
        return replyOf(issued.key(), issued.secret());
    }

    public Items<KeyReply> list() {
        return new Items<>(keys.all().stream().map(key -> replyOf(key, null)).toList());
    }

    public OwnKey self(Caller caller) {
        Grant grant = caller.grant();
        return new OwnKey(caller.keyId(), grant.tenant(), labels(grant), grant.groups());
    }

    public void revoke(String id) {
        if (!keys.revoke(id)) {
            throw ApiException.notFound("There is no key with this id");
        }
        authenticator.forget(id);
    }

    private static Grant grantOf(KeyRequest request) {
        String tenant = Validation.required("tenant", request.tenant());
        Set<Role> roles = Set.copyOf(Validation.required("roles", request.roles()));
        boolean operator = roles.contains(Role.ADMIN) || roles.contains(Role.OBSERVE);
        List<String> groups = request.groups();
        if (roles.isEmpty()) {
            throw ApiException.invalid("\"roles\" must not be empty");
        }
        if (operator && (!tenant.equals(Grant.EVERY_TENANT) || groups != null)) {
            throw ApiException.invalid(
                    "The roles admin and observe see everything, so they need the tenant * and no \"groups\"");
        }
        if (groups != null && groups.isEmpty()) {
            throw ApiException.invalid("\"groups\" must not be empty: leave it out for a key that may name any group");
        }
        if (request.rateLimit() != null && request.rateLimit() < 1) {
            throw ApiException.invalid("\"rate_limit\" must be 1 or more requests a second");
        }
        return new Grant(
                tenant.equals(Grant.EVERY_TENANT) ? tenant : Names.tenant(tenant),
                roles,
                groups == null ? null : Names.groups(groups),
                request.rateLimit());
    }

    private static List<String> labels(Grant grant) {
        return grant.roles().stream().sorted().map(Role::label).toList();
    }

    private static KeyReply replyOf(ApiKey key, @Nullable String secret) {
        Grant grant = key.grant();
        return new KeyReply(
                key.id(),
                secret,
                key.name(),
                grant.tenant(),
                labels(grant),
                grant.groups(),
                grant.rateLimit(),
                key.createdAt(),
                key.revokedAt());
    }
}
