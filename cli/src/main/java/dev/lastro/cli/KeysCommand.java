package dev.lastro.cli;

import dev.lastro.cli.client.CliException;
import dev.lastro.cli.client.JsonTrees;
import dev.lastro.cli.client.Request;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "keys", description = "List, create and revoke keys.")
final class KeysCommand implements Runnable {

    private static final String PATH = "/v1/keys";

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
        session.showItems(
                session.admin().call(Request.get(PATH)),
                "There are no keys.",
                "id",
                "name",
                "tenant",
                "roles",
                "groups",
                "rate_limit",
                "created_at",
                "revoked_at");
    }

    @Command(description = "Create a key for the tenant given with --tenant, and show it once.")
    void create(
            @Option(
                            names = "--roles",
                            split = ",",
                            defaultValue = "read,write",
                            paramLabel = "ROLE",
                            description = "Of read, write, observe and admin (read,write).")
                    List<String> roles,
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
        ObjectNode key = JsonTrees.object().put("tenant", session.tenant);
        JsonTrees.putIfGiven(key, "roles", roles);
        JsonTrees.putIfGiven(key, "groups", groups);
        JsonTrees.putIfGiven(key, "name", name);
        JsonTrees.putIfGiven(key, "rate_limit", rateLimit);
        JsonNode created = session.admin().call(Request.post(PATH, key));
        session.show(created, () -> {
            session.terminal()
                    .note("Created the key with id " + created.path("id").asString() + ". It is shown only this once:");
            session.terminal().print(created.path("key").asString());
        });
    }

    @Command(description = "Revoke a key. It stops working within 2 seconds.")
    void revoke(@Parameters(paramLabel = "ID", description = "The key's id, from the list.") String id) {
        session.admin().call(Request.delete(PATH + "/" + Request.encode(id)));
        session.show(JsonTrees.object().put("id", id).put("revoked", true), "Revoked " + id + ".");
    }
}
