package dev.lastro.cli;

import dev.lastro.cli.ingest.JsonTrees;
import dev.lastro.cli.ingest.RecordReader;
import dev.lastro.cli.terminal.CliException;
import dev.lastro.cli.terminal.Table;
import dev.lastro.client.LastroException;
import dev.lastro.client.model.CatalogReply;
import dev.lastro.client.model.CatalogReply.SourceReply;
import dev.lastro.client.model.CatalogRequest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "catalog", description = "Show or load the titles, links and metadata that documents are given.")
final class CatalogCommand implements Runnable {

    private static final int ITEMS_AT_ONCE = 2_000;
    private static final int BYTES_AT_ONCE = 1 << 20;
    private static final List<String> SOURCE_FIELDS = List.of("name", "url_template", "language");
    private static final List<String> ENTRY_FIELDS = List.of("id", "tenant", "source", "title");
    private static final Pattern ITEM = Pattern.compile("(?:sources|entries)\\[(\\d+)]");

    private final Session session;

    CatalogCommand(Session session) {
        this.session = session;
    }

    @Override
    public void run() {
        show();
    }

    @Command(description = "Show the sources, and count the entries.")
    void show() {
        CatalogReply catalog = session.collectionAdmin().catalog();
        session.show(() -> {
            session.terminal().print(catalog.sources().size() + " sources and " + catalog.entries() + " entries.");
            if (!catalog.sources().isEmpty()) {
                Table.of(catalog.sources())
                        .column("name", SourceReply::name)
                        .column("url_template", SourceReply::urlTemplate)
                        .column("language", SourceReply::language)
                        .column("metadata", SourceReply::metadata)
                        .print(session.terminal());
            }
        });
    }

    @Command(description = "Add or replace sources and entries.")
    void load(
            @Parameters(
                            paramLabel = "FILE",
                            description =
                                    "JSONL or CSV. A record with an id is an entry; one with only a name is a source.")
                    Path file) {
        List<RecordReader.Numbered> sources = new ArrayList<>();
        List<RecordReader.Numbered> entries = new ArrayList<>();
        for (RecordReader.Numbered record : RecordReader.read(file, "id", "name")) {
            boolean isEntry = record.fields().propertyNames().stream().anyMatch("id"::equalsIgnoreCase);
            ObjectNode item = item(record.fields(), isEntry ? ENTRY_FIELDS : SOURCE_FIELDS);
            if (!item.has("id") && !item.has("name")) {
                throw new CliException(file + ", line " + record.line()
                        + ": an entry needs an \"id\", and a source a \"name\". Nothing was loaded.");
            }
            if (isEntry && !item.hasNonNull("tenant") && session.tenant == null) {
                throw CliException.misuse(
                        file + ", line " + record.line()
                                + ": the entry has no \"tenant\". Name one with --tenant, or show it in every tenant with --tenant '*'. Nothing was loaded.");
            }
            if (isEntry && session.tenant != null) {
                item.putIfAbsent("tenant", item.stringNode(session.tenant));
            }
            Class<?> type = isEntry ? CatalogRequest.EntryFields.class : CatalogRequest.SourceFields.class;
            JsonTrees.as(
                    type,
                    item,
                    cause -> new CliException(
                            file + ", line " + record.line() + ": " + cause + ". Nothing was loaded."));
            (isEntry ? entries : sources).add(new RecordReader.Numbered(record.line(), item));
        }
        int changed = send(file, "sources", sources) + send(file, "entries", entries);
        session.show(
                JsonTrees.object()
                        .put("sources", sources.size())
                        .put("entries", entries.size())
                        .put("changed", changed),
                "Loaded " + sources.size() + " sources and " + entries.size() + " entries, of which " + changed
                        + " changed.");
    }

    @Command(description = "Empty the catalog.")
    void clear(
            @Option(names = "--yes", required = true, description = "Documents lose what it gave them.")
                    boolean confirmed) {
        session.collectionAdmin().clearCatalog();
        session.show("The catalog is empty.");
    }

    /** Any field that an item does not have by name becomes metadata. */
    private static ObjectNode item(ObjectNode record, List<String> textFields) {
        ObjectNode item = JsonTrees.object();
        ObjectNode extra = JsonTrees.object();
        record.forEachEntry((name, value) -> {
            String known = name.strip().toLowerCase(Locale.ROOT);
            if (textFields.contains(known) && value.isIntegralNumber()) {
                item.put(known, value.asString());
            } else if (textFields.contains(known) || known.equals("metadata") || known.equals("delete")) {
                item.set(known, value);
            } else {
                extra.set(name, value);
            }
        });
        if (item.path("metadata") instanceof ObjectNode stated) {
            item.set("metadata", extra.setAll(stated));
        } else if (!item.hasNonNull("metadata")) {
            item.set("metadata", extra);
        }
        return item;
    }

    private int send(Path file, String list, List<RecordReader.Numbered> items) {
        int changed = 0;
        for (int from = 0; from < items.size(); ) {
            int start = from;
            ObjectNode request = JsonTrees.object();
            ArrayNode part = request.putArray(list);
            for (int bytes = 0; from < items.size() && part.size() < ITEMS_AT_ONCE && bytes < BYTES_AT_ONCE; from++) {
                part.add(items.get(from).fields());
                bytes += JsonTrees.bytes(items.get(from).fields()).length;
            }
            try {
                changed += session.collectionAdmin()
                        .editCatalog(JsonTrees.as(CatalogRequest.class, request, CliException::new));
            } catch (LastroException e) {
                String placed = ITEM.matcher(session.explain(e))
                        .replaceFirst(item -> "line "
                                + items.get(start + Integer.parseInt(item.group(1)))
                                        .line());
                throw new CliException(file + ": " + placed + " Loading the file again is safe.");
            }
        }
        return changed;
    }
}
