package dev.lastro.cli;

import dev.lastro.cli.ingest.JsonTrees;
import dev.lastro.cli.terminal.CliException;
import dev.lastro.cli.terminal.Table;
import dev.lastro.client.model.TenantStatus;
import java.time.Duration;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "tenants", description = "List, weigh and erase tenants.")
final class TenantsCommand implements Runnable {

    private static final Duration POLL = Duration.ofMillis(500);

    private final Session session;

    TenantsCommand(Session session) {
        this.session = session;
    }

    @Override
    public void run() {
        list();
    }

    @Command(description = "List the tenants of all collections, or of --collection.")
    void list() {
        session.show(
                Table.of(
                                session.collection == null
                                        ? session.admin().tenants()
                                        : session.collectionAdmin().tenants())
                        .column("tenant", tenant -> tenant.tenant() + (tenant.erasing() ? " (erasing)" : ""))
                        .column("documents", TenantStatus::documents)
                        .column("passages", TenantStatus::passages)
                        .column("pending", TenantStatus::pending)
                        .column("lag_seconds", TenantStatus::lagSeconds)
                        .column("dead_letters", TenantStatus::deadLetters)
                        .column("refusals", TenantStatus::refusals)
                        .column(
                                "cost",
                                tenant -> tenant.cost().stripTrailingZeros().toPlainString())
                        .column("weight", TenantStatus::weight),
                "There are no tenants.");
    }

    @Command(description = "Give a tenant a larger share of the fleet.")
    void weight(
            @Parameters(paramLabel = "NAME", description = "The tenant.") String name,
            @Parameters(paramLabel = "WEIGHT", description = "From 1, the default, to 100.") int weight) {
        session.admin().setWeight(checked(name), weight);
        session.show(name + " has the weight " + weight + ".");
    }

    @Command(description = "Erase a tenant from every collection, with its keys, and wait until it is gone.")
    void erase(@Parameters(paramLabel = "NAME", description = "The tenant.") String name, @Mixin Consent consent)
            throws InterruptedException {
        if (session.collection != null) {
            throw CliException.misuse("A tenant is erased from every collection. Leave --collection out.");
        }
        Optional<TenantStatus> listed = find(name);
        if (listed.isEmpty()) {
            session.terminal()
                    .note(name + " is not among the tenants: it has no document, letter or key. Is the name right?");
        }
        consent.require(
                session,
                () -> "Erase " + name + " for good, with its keys and "
                        + Consent.count(listed.map(TenantStatus::documents).orElse(0L), "document") + "?");
        session.admin().eraseTenant(checked(name));
        session.terminal()
                .note("Nothing of " + name
                        + " is served any more. Its data is being removed, also if you stop waiting.");
        while (find(name).filter(TenantStatus::erasing).isPresent()) {
            Thread.sleep(POLL);
        }
        session.show(JsonTrees.object().put("tenant", name).put("erased", true), "Erased " + name + ".");
    }

    private Optional<TenantStatus> find(String name) {
        return session.admin().tenants().stream()
                .filter(tenant -> tenant.tenant().equals(name))
                .findFirst();
    }

    private static String checked(String name) {
        if (name.matches("\\.{0,2}")) {
            throw CliException.misuse("\"" + name + "\" cannot name a tenant here.");
        }
        return name;
    }
}
