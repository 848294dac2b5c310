package dev.lastro.cli;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.cli.terminal.CliException;
import dev.lastro.client.model.DeletionRequest;
import dev.lastro.client.model.Receipt;
import dev.lastro.client.model.WriteError;
import dev.lastro.client.model.WriteOptions;
import dev.lastro.client.model.WriteRequest;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "delete", description = "Remove a document, or many, and wait until they are gone.")
final class DeleteCommand implements Callable<Integer> {

    private static final WriteOptions WAIT = WriteOptions.waiting(Duration.ofSeconds(30));

    @Parameters(arity = "0..1", paramLabel = "ID", description = "The document's id.")
    String id = "";

    @Option(names = "--prefix", paramLabel = "TEXT", description = "Delete every document whose id starts with this.")
    @Nullable
    String prefix;

    @Option(names = "--filter", paramLabel = "JSON", description = "Delete every document whose metadata matches.")
    @Nullable
    String filter;

    @Option(names = "--dry-run", description = "With --prefix or --filter: only count them.")
    boolean dryRun;

    @Mixin
    Consent consent = new Consent();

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
        if (prefix != null || filter != null) {
            return deleteMany();
        }
        if (id.isEmpty() || dryRun) {
            throw CliException.misuse(
                    dryRun ? "--dry-run needs --prefix or --filter." : "Give an id, --prefix or --filter.");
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

    private int deleteMany() {
        if (!id.isEmpty() || version != null || purge) {
            throw CliException.misuse("--prefix and --filter take no id, --version or --purge.");
        }
        DeletionRequest request = new DeletionRequest(prefix, QueryOptions.parseFilter(filter), null);
        Supplier<String> matching = () -> Consent.count(session.documents().deleteAll(request.asDryRun()), "document");
        if (dryRun) {
            session.show("Would delete " + matching.get() + ".");
        } else {
            consent.require(session, () -> "Delete " + matching.get() + "?");
            session.show("Deleted " + Consent.count(session.documents().deleteAll(request), "document") + ".");
        }
        return Session.SUCCESS;
    }

    /** The batch route takes any id, whatever a proxy does to paths. */
    private Receipt delete() {
        WriteRequest deletion = version == null ? WriteRequest.delete(id) : WriteRequest.delete(id, version);
        return session.documents().writeAll(List.of(deletion), WAIT).getFirst();
    }

    private Receipt purge() {
        if (version != null) {
            throw CliException.misuse("--purge removes the document whatever its version. Leave --version out.");
        }
        if (session.tenant == null) {
            throw CliException.misuse(
                    "--purge uses the admin key, which spans tenants. Name one, as in --tenant default.");
        }
        return session.documentsAsAdmin().purge(id);
    }
}
