package dev.lastro.cli;

import static java.util.Objects.requireNonNullElse;
import static picocli.CommandLine.ScopeType.INHERIT;

import dev.lastro.cli.client.Api;
import dev.lastro.cli.client.CliException;
import dev.lastro.cli.terminal.Table;
import dev.lastro.cli.terminal.Terminal;
import dev.lastro.protocol.InvalidWriteException;
import dev.lastro.protocol.Names;
import java.io.InputStream;
import java.util.ArrayList;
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
final class Session implements AutoCloseable {

    static final int SUCCESS = 0;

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
    private final List<Api> opened = new ArrayList<>();

    Session(Map<String, String> env, InputStream in, Terminal terminal) {
        this.env = env;
        this.in = in;
        this.terminal = terminal;
    }

    /** For documents and searches. */
    Api api() {
        return open("LASTRO_KEY", tenant);
    }

    /** For the routes that span tenants, where {@code --tenant} is a field or a filter and not a header. */
    Api admin() {
        return open("LASTRO_ADMIN_KEY", null);
    }

    Api adminOfTenant() {
        return open("LASTRO_ADMIN_KEY", tenant);
    }

    String collectionPath() {
        return collectionPath(null);
    }

    /** The path of the collection named here, or else by {@code --collection}, or else of the default one. */
    String collectionPath(@Nullable String name) {
        try {
            return "/v1/collections/"
                    + Names.collection(name != null ? name : requireNonNullElse(collection, "default"));
        } catch (InvalidWriteException e) {
            throw CliException.misuse(String.valueOf(e.getMessage()));
        }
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

    /** Shows a reply's {@code items}, with these fields as columns. */
    void showItems(JsonNode reply, String ifNone, String... fields) {
        JsonNode items = reply.path("items");
        if (items.isEmpty()) {
            show(reply, ifNone);
        } else {
            show(reply, () -> Table.print(terminal, items, fields));
        }
    }

    /** For a command that another runs on its way, and whose results are only notes. */
    Session aside() {
        Session aside = new Session(env, in, terminal.notesOnly());
        aside.collection = collection;
        aside.tenant = tenant;
        return aside;
    }

    void noteDegraded(JsonNode reply) {
        for (JsonNode missing : reply.path("degraded")) {
            terminal.note("This search had to do without: " + missing.asString() + ".");
        }
    }

    InputStream in() {
        return in;
    }

    Terminal terminal() {
        return terminal;
    }

    @Override
    public void close() {
        opened.forEach(Api::close);
    }

    private Api open(String keyName, @Nullable String tenantHeader) {
        Api api = new Api(env, keyName, tenantHeader);
        opened.add(api);
        return api;
    }
}
