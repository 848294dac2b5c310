package dev.lastro.cli;

import static java.util.Objects.requireNonNullElse;
import static picocli.CommandLine.ScopeType.INHERIT;

import dev.lastro.cli.ingest.JsonTrees;
import dev.lastro.cli.terminal.Advice;
import dev.lastro.cli.terminal.CliException;
import dev.lastro.cli.terminal.Output;
import dev.lastro.cli.terminal.Table;
import dev.lastro.cli.terminal.Terminal;
import dev.lastro.client.AdminClient;
import dev.lastro.client.CollectionAdminClient;
import dev.lastro.client.CollectionClient;
import dev.lastro.client.LastroClient;
import dev.lastro.client.LastroException;
import dev.lastro.protocol.InvalidWriteException;
import dev.lastro.protocol.Names;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

/** The options that every command takes, and what every command needs: the server and the terminal. */
@Command(
        name = "lastro",
        description = "Keeps a search index true to the documents that you send it.",
        synopsisSubcommandLabel = "COMMAND",
        footer = {
            "",
            "Servers, which take Spring's usual settings:",
            "  api          Serve the HTTP API.",
            "  worker       Index the documents in the lanes.",
            "  all          Do both in one process.",
            "",
            "Commands read LASTRO_URL, LASTRO_KEY and LASTRO_ADMIN_KEY. They exit with 0 on",
            "success, 1 on failure and 2 on misuse."
        })
final class Session implements Output, AutoCloseable {

    static final int SUCCESS = 0;

    private static final String USER_KEY = "LASTRO_KEY";
    private static final String ADMIN_KEY = "LASTRO_ADMIN_KEY";

    @Option(names = "--collection", scope = INHERIT, paramLabel = "NAME", description = "The collection to use.")
    @Nullable
    String collection;

    @Option(names = "--tenant", scope = INHERIT, paramLabel = "NAME", description = "The tenant to act for.")
    @Nullable
    String tenant;

    @Option(names = "--json", scope = INHERIT, description = "Print the result as JSON.")
    boolean json;

    @Option(
            names = {"-h", "--help"},
            scope = INHERIT,
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    private final Map<String, String> env;
    private final InputStream in;
    private final Terminal terminal;
    private final Map<String, LastroClient> clients = new HashMap<>();
    private String keyInUse = USER_KEY;
    private String lastReply = "";

    Session(Map<String, String> env, InputStream in, Terminal terminal) {
        this.env = env;
        this.in = in;
        this.terminal = terminal;
    }

    /** For documents and searches. */
    CollectionClient documents() {
        String name = collectionName(null);
        return inTenant(client(USER_KEY)).collection(name);
    }

    CollectionClient documentsAsAdmin() {
        String name = collectionName(null);
        return inTenant(adminClient()).collection(name);
    }

    /** For the routes that span tenants, where {@code --tenant} is a field or a filter and not a header. */
    AdminClient admin() {
        return adminClient().admin();
    }

    LastroClient adminClient() {
        return client(ADMIN_KEY);
    }

    CollectionAdminClient collectionAdmin() {
        return collectionAdmin(null);
    }

    /** The collection named here, or else by {@code --collection}, or else the default one. */
    CollectionAdminClient collectionAdmin(@Nullable String name) {
        String checked = collectionName(name);
        return admin().collection(checked);
    }

    /** The API's last reply as it came, so that what a newer server adds is shown too. */
    JsonNode lastReply() {
        return lastReply.isEmpty() ? JsonTrees.object() : JsonTrees.parse(lastReply);
    }

    String explain(LastroException failure) {
        return Advice.about(failure, keyInUse);
    }

    /** Prints the API's last reply if JSON was asked for, and otherwise what it means for people. */
    void show(Runnable forPeople) {
        show(lastReply(), forPeople);
    }

    void show(String sentence) {
        show(lastReply(), sentence);
    }

    void show(Table<?> table, String ifEmpty) {
        show(lastReply(), table, ifEmpty);
    }

    /** Prints a result as JSON if that was asked for, and otherwise for people. */
    void show(JsonNode result, Runnable forPeople) {
        if (json) {
            terminal.print(result.toString());
        } else {
            forPeople.run();
        }
    }

    void show(JsonNode result, String sentence) {
        show(result, () -> terminal.print(sentence));
    }

    @Override
    public void show(JsonNode result, Table<?> table, String ifEmpty) {
        if (table.isEmpty()) {
            show(result, ifEmpty);
        } else {
            show(result, () -> table.print(terminal));
        }
    }

    /** For a command that another runs on its way, and whose results are only notes. */
    Session aside() {
        Session aside = new Session(env, in, terminal.notesOnly());
        aside.collection = collection;
        aside.tenant = tenant;
        return aside;
    }

    void noteDegraded(List<String> missing) {
        missing.forEach(part -> terminal.note("This search had to do without: " + part + "."));
    }

    InputStream in() {
        return in;
    }

    @Override
    public Terminal terminal() {
        return terminal;
    }

    @Override
    public void close() {
        clients.values().forEach(LastroClient::close);
    }

    private String collectionName(@Nullable String name) {
        try {
            return Names.collection(name != null ? name : requireNonNullElse(collection, "default"));
        } catch (InvalidWriteException e) {
            throw CliException.misuse(String.valueOf(e.getMessage()));
        }
    }

    private LastroClient inTenant(LastroClient client) {
        return tenant == null ? client : client.inTenant(tenant);
    }

    private LastroClient client(String keyName) {
        keyInUse = keyName;
        return clients.computeIfAbsent(keyName, this::connect);
    }

    /** With no retries: a person would rather be told at once, and {@code ingest} has a policy of its own. */
    private LastroClient connect(String keyName) {
        String url = required("LASTRO_URL", "the server's address");
        String key = required(keyName, "a key");
        try {
            return LastroClient.builder(url, key)
                    .maxRetries(0)
                    .listener(reply -> lastReply = reply.text())
                    .build();
        } catch (IllegalArgumentException e) {
            throw CliException.misuse(e.getMessage() + ". Check LASTRO_URL and " + keyName + ".");
        }
    }

    private String required(String name, String meaning) {
        String value = env.getOrDefault(name, "").strip();
        if (value.isEmpty()) {
            throw CliException.misuse(
                    name + " is not set. Set it to " + meaning + ", or start a local server with ./lastro up.");
        }
        return value;
    }
}
