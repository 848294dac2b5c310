package dev.lastro.cli;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.cli.terminal.CliException;
import dev.lastro.client.model.Receipt;
import dev.lastro.client.model.WriteError;
import dev.lastro.client.model.WriteOptions;
import dev.lastro.client.model.WriteRequest;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "delete", description = "Remove a document, and wait until it is gone.")
final class DeleteCommand implements Callable<Integer> {

    private static final WriteOptions WAIT = WriteOptions.waiting(Duration.ofSeconds(30));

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
        Receipt receipt = purge ? purge() : delete();
        WriteError error = requireNonNullElse(
                receipt.error(), new WriteError("", receipt.outcome().label()));
        String sentence = switch (receipt.outcome()) {
            case DELETED -> (purge ? "Purged " : "Deleted ") + id + ".";
            case STALE -> "Not deleted: " + id + " has a higher version. Leave --version out to delete it anyway.";
            case QUEUED -> "The delete is accepted but not applied yet; `lastro status` says why.";
            default -> "Not deleted: " + error.message() + " [" + error.code() + "]";
        };
        session.show(purge ? session.lastReply() : session.lastReply().at("/results/0"), sentence);
        return receipt.outcome() == Receipt.WriteStatus.DELETED ? Session.SUCCESS : CliException.FAILURE;
    }

    /** The batch route takes any id, whatever a proxy does to paths. */
    private Receipt delete() {
        WriteRequest deletion = version == null ? WriteRequest.delete(id) : WriteRequest.delete(id, version);
        return session.documents().writeAll(List.of(deletion), WAIT).getFirst();
    }

    private Receipt purge() {
        if (session.tenant == null) {
            throw CliException.misuse(
                    "--purge uses the admin key, which spans tenants. Name one, as in --tenant default.");
        }
        return session.documentsAsAdmin().purge(id, WAIT);
    }
}
