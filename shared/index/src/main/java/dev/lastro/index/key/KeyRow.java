package dev.lastro.index.key;

import dev.lastro.client.model.Role;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "api_keys")
class KeyRow {

    @Id
    private String id = "";

    @Column(name = "secret_sha256")
    @SuppressWarnings("UnusedVariable") // Hibernate reads it.
    private String secretSha256 = "";

    private @Nullable String name;
    private String tenant = "";
    private String[] roles = {};
    private String @Nullable [] groups;
    private @Nullable Integer rateLimit;
    private Instant createdAt = Instant.EPOCH;
    private @Nullable Instant revokedAt;

    protected KeyRow() {}

    KeyRow(String id, String secretSha256, @Nullable String name, Grant grant, Instant createdAt) {
        this.id = id;
        this.secretSha256 = secretSha256;
        this.name = name;
        this.tenant = grant.tenant();
        this.roles = grant.roles().stream().map(Role::label).toArray(String[]::new);
        this.groups = grant.groups() == null ? null : grant.groups().toArray(String[]::new);
        this.rateLimit = grant.rateLimit();
        this.createdAt = createdAt;
    }

    void revoke(Instant now) {
        if (revokedAt == null) {
            revokedAt = now;
        }
    }

    ApiKey view() {
        Set<Role> granted =
                Arrays.stream(roles).flatMap(role -> Role.named(role).stream()).collect(Collectors.toSet());
        return new ApiKey(
                id,
                name,
                new Grant(tenant, granted, groups == null ? null : List.of(groups), rateLimit),
                createdAt,
                revokedAt);
    }
}
