package dev.lastro.cli;

import static java.util.Objects.requireNonNull;

import dev.lastro.cli.ingest.JsonTrees;
import dev.lastro.cli.terminal.CliException;
import dev.lastro.cli.terminal.Table;
import dev.lastro.client.model.KeyReply;
import dev.lastro.client.model.KeyRequest;
import dev.lastro.client.model.Role;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "keys", description = "List, create and revoke keys.")
final class KeysCommand implements Runnable {

    private final Session session;

    KeysCommand(Session session) {
        this.session = session;
    }

    @Override
    public void run() {
        list();
    }

    @Command(description = "List the keys.")
    void list() {
        session.show(
                Table.of(session.admin().keys())
                        .column("id", KeyReply::id)
                        .column("name", KeyReply::name)
                        .column("tenant", KeyReply::tenant)
                        .column("roles", KeyReply::roles)
                        .column("groups", KeyReply::groups)
                        .column("rate_limit", KeyReply::rateLimit)
                        .column("created_at", KeyReply::createdAt)
                        .column("revoked_at", KeyReply::revokedAt),
                "There are no keys.");
    }

    @Command(description = "Create a key for the tenant given with --tenant, and show it once.")
    void create(
            @Option(
                            names = "--roles",
                            split = ",",
                            defaultValue = "read,write",
                            paramLabel = "ROLE",
                            description = "Of read, write, observe and admin (read,write).")
                    List<Role> roles,
            @Option(
                            names = "--groups",
                            split = ",",
                            paramLabel = "GROUP",
                            description = "Confine the key to these groups.")
                    @Nullable
                    List<String> groups,
            @Option(names = "--name", paramLabel = "TEXT", description = "What the key is for.") @Nullable String name,
            @Option(names = "--rate-limit", paramLabel = "N", description = "Requests a second.") @Nullable
                    Integer rateLimit) {
        if (session.tenant == null) {
            throw CliException.misuse("Name the key's tenant with --tenant NAME, or --tenant '*' for every tenant.");
        }
        KeyReply created = session.admin().createKey(new KeyRequest(session.tenant, roles, groups, name, rateLimit));
        session.show(() -> {
            session.terminal().note("Created the key with id " + created.id() + ". It is shown only this once:");
            session.terminal().print(requireNonNull(created.key()));
        });
    }

    @Command(description = "Revoke a key. It stops working within 2 seconds.")
    void revoke(@Parameters(paramLabel = "ID", description = "The key's id, from the list.") String id) {
        if (id.isEmpty()) {
            throw CliException.misuse("The id is empty.");
        }
        session.admin().revokeKey(id);
        session.show(JsonTrees.object().put("id", id).put("revoked", true), "Revoked " + id + ".");
    }
}
