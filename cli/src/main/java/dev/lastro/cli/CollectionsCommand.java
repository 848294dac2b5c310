package dev.lastro.cli;

import dev.lastro.cli.ingest.JsonTrees;
import dev.lastro.cli.terminal.Table;
import dev.lastro.client.CollectionAdminClient;
import dev.lastro.client.model.CollectionReply;
import dev.lastro.client.model.CollectionRequest;
import dev.lastro.client.model.TenantStatus;
import dev.lastro.text.redaction.PersonalData;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "collections", description = "List, show, create, change and delete collections.")
final class CollectionsCommand implements Runnable {

    private final Session session;

    CollectionsCommand(Session session) {
        this.session = session;
    }

    @Override
    public void run() {
        list();
    }

    @Command(description = "List the collections.")
    void list() {
        session.show(
                Table.of(session.admin().collections())
                        .column("name", CollectionReply::name)
                        .column("model", CollectionReply::model)
                        .column("language", CollectionReply::language)
                        .column("generation", CollectionReply::generation),
                "There are no collections.");
    }

    @Command(description = "Show a collection's settings.")
    void show(@Parameters(arity = "0..1", paramLabel = "NAME", description = "The collection.") @Nullable String name) {
        session.collectionAdmin(name).settings();
        showSettings();
    }

    @Command(description = "Create a collection, or change its settings.")
    void put(
            @Parameters(arity = "0..1", paramLabel = "NAME", description = "The collection.") @Nullable String name,
            @Option(names = "--model", paramLabel = "NAME", description = "The embedding model.") @Nullable
                    String model,
            @Option(names = "--language", paramLabel = "LANGUAGE", description = "For documents that name none.")
                    @Nullable
                    String language,
            @Option(
                            names = "--redact",
                            split = ",",
                            paramLabel = "KIND",
                            description = "The kinds of personal data to redact, all or none.")
                    @Nullable
                    List<String> kinds,
            @Option(
                            names = "--exempt",
                            split = ",",
                            paramLabel = "FIELD",
                            description = "Metadata fields to keep as sent, or none.")
                    @Nullable
                    List<String> exempt,
            @Option(
                            names = "--allow",
                            split = ",",
                            paramLabel = "VALUE",
                            description = "Addresses, numbers and domains to keep, or none.")
                    @Nullable
                    List<String> allowed,
            @Option(
                            names = "--strict",
                            arity = "0..1",
                            fallbackValue = "true",
                            paramLabel = "true|false",
                            description = "Redact role mailboxes and toll-free numbers too.")
                    @Nullable
                    Boolean strict,
            @Option(
                            names = "--notes",
                            arity = "0..1",
                            fallbackValue = "true",
                            paramLabel = "true|false",
                            description = "Index speaker notes and review comments.")
                    @Nullable
                    Boolean notes,
            @Option(
                            names = "--search-cache",
                            paramLabel = "TIME",
                            converter = Times.Span.class,
                            description = "How long to reuse the results of a search; 0s for not at all.")
                    @Nullable
                    Duration searchCache) {
        CollectionRequest.Builder settings = CollectionRequest.builder();
        Optional.ofNullable(model).ifPresent(settings::model);
        Optional.ofNullable(language).ifPresent(settings::language);
        Optional.ofNullable(searchCache).ifPresent(settings::searchCache);
        Optional.ofNullable(spelledOut(kinds)).ifPresent(settings::redact);
        Optional.ofNullable(orNone(exempt)).ifPresent(settings::exempt);
        Optional.ofNullable(orNone(allowed)).ifPresent(settings::allow);
        Optional.ofNullable(strict).ifPresent(settings::strict);
        Optional.ofNullable(notes).ifPresent(settings::notes);
        session.collectionAdmin(name).put(settings.build());
        showSettings();
    }

    @Command(description = "Delete a collection with every tenant's documents. The default one is emptied, and stays.")
    void delete(@Parameters(paramLabel = "NAME", description = "The collection.") String name, @Mixin Consent consent) {
        CollectionAdminClient collection = session.collectionAdmin(name);
        consent.require(session, () -> {
            List<TenantStatus> tenants = collection.tenants();
            return "Delete " + name + " for good, with "
                    + Consent.count(
                            tenants.stream().mapToLong(TenantStatus::documents).sum(), "document") + " of "
                    + Consent.count(tenants.size(), "tenant") + "?";
        });
        collection.delete();
        session.show(
                JsonTrees.object().put("name", name).put("deleted", true),
                (name.equals("default") ? "Emptied " : "Deleted ") + name + ".");
    }

    private static @Nullable List<String> spelledOut(@Nullable List<String> kinds) {
        if (List.of("all").equals(kinds)) {
            return Stream.of(PersonalData.values()).map(PersonalData::label).toList();
        }
        return orNone(kinds);
    }

    private static @Nullable List<String> orNone(@Nullable List<String> values) {
        return List.of("none").equals(values) ? List.of() : values;
    }

    private void showSettings() {
        session.show(
                () -> Table.printFields(session.terminal(), session.lastReply().properties()));
    }
}
