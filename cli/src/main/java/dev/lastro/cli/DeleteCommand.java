package dev.lastro.cli;

import dev.lastro.cli.client.CliException;
import dev.lastro.cli.client.JsonTrees;
import dev.lastro.cli.client.Request;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "delete", description = "Remove a document, and wait until it is gone.")
final class DeleteCommand implements Callable<Integer> {

    private static final String WAIT = "30s";

    @Parameters(paramLabel = "ID", description = "The document's id.")
    String id = "";

    @Option(
            names = "--version",
            paramLabel = "N",
            description = "Delete up to this version, for good. Without it, the id can start afresh.")
    @Nullable
    Long version;

    @Option(names = "--purge", description = "Forget the document's version too. Needs --tenant and the admin key.")
    boolean purge;

    private final Session session;

    DeleteCommand(Session session) {
        this.session = session;
    }

    @Override
    public Integer call() {
        if (id.isEmpty()) {
            throw CliException.misuse("The id is empty.");
        }
        JsonNode receipt = purge ? purge() : delete();
        String outcome = receipt.path("outcome").asString("");
        JsonNode error = receipt.path("error");
        String sentence = switch (outcome) {
            case "deleted" -> (purge ? "Purged " : "Deleted ") + id + ".";
            case "stale" -> "Not deleted: " + id + " has a higher version. Leave --version out to delete it anyway.";
            case "queued" -> "The delete is accepted but not applied yet; `lastro status` says why.";
            default ->
                "Not deleted: " + error.path("message").asString(outcome) + " ["
                        + error.path("code").asString("") + "]";
        };
        session.show(receipt, sentence);
        return outcome.equals("deleted") ? Session.SUCCESS : CliException.FAILURE;
    }

    /** The batch route takes any id, whatever a proxy does to paths. */
    private JsonNode delete() {
        ObjectNode line = JsonTrees.object().put("id", id).put("delete", true);
        JsonTrees.putIfGiven(line, "version", version);
        Request request = Request.postLines(session.collectionPath() + "/documents", List.of(JsonTrees.bytes(line)));
        return session.api().call(request.with("wait", WAIT)).path("results").path(0);
    }

    private JsonNode purge() {
        if (session.tenant == null) {
            throw CliException.misuse(
                    "--purge uses the admin key, which spans tenants. Name one, as in --tenant default.");
        }
        Request request = Request.delete(session.collectionPath() + "/documents/" + Request.encode(id));
        return session.adminOfTenant()
                .call(request.with("purge", true).with("version", version).with("wait", WAIT));
    }
}
