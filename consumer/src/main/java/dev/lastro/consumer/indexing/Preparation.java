package dev.lastro.consumer.indexing;

import dev.lastro.client.model.FileWarning;
import dev.lastro.consumer.gate.DatabaseGate;
import dev.lastro.index.catalog.Catalog;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.collection.Redaction;
import dev.lastro.index.document.ExtractionRecord;
import dev.lastro.index.document.StoredContent;
import dev.lastro.protocol.Content;
import dev.lastro.protocol.DocumentKey;
import dev.lastro.protocol.Metadata;
import dev.lastro.text.cleaning.Cleaner;
import dev.lastro.text.extraction.Extractor;
import dev.lastro.text.extraction.document.Unread;
import dev.lastro.text.redaction.Redactor;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Takes personal data out of documents and fills them in from the catalog. Nothing past this step sees what was taken. */
@Component
public class Preparation {

    private final CatalogCache catalogs;
    private final DatabaseGate database;
    private final IndexingMetrics metrics;

    Preparation(CatalogCache catalogs, DatabaseGate database, IndexingMetrics metrics) {
        this.catalogs = catalogs;
        this.database = database;
        this.metrics = metrics;
    }

    /** A document's clean text and fields, with the counts of what earlier redactions took out of them. */
    public record Input(
            DocumentKey key, Content content, @Nullable String fileTitle, Metadata redactions) {}

    /** The results are in the order of the inputs. */
    public List<StoredContent> prepare(CollectionView collection, List<Input> inputs) {
        if (inputs.isEmpty()) {
            return List.of();
        }
        Map<DocumentKey, Content> contents = inputs.stream().collect(Collectors.toMap(Input::key, Input::content));
        Catalog catalog = database.call(() -> catalogs.catalogFor(collection, contents));
        return metrics.time(
                "prepare",
                () -> inputs.stream()
                        .map(input -> prepare(input, collection.settings().redaction(), catalog))
                        .toList());
    }

    /** A warning may name an attachment. It is not rewritten with the collection's settings, so everything is redacted. */
    static ExtractionRecord recordOf(List<Unread> unread) {
        return new ExtractionRecord(
                unread.stream().anyMatch(part -> part.kind().mayPass()) ? 0 : Extractor.REVISION,
                unread.stream()
                        .map(part -> new FileWarning(
                                part.kind().code(), Redaction.EVERYTHING.apply(Cleaner.clean(part.message()))))
                        .toList());
    }

    private static StoredContent prepare(Input input, Redaction redaction, Catalog catalog) {
        Content clean = input.content();
        Redactor redactor = redaction.newRedactor();
        Content own = new Content(
                redactor.redact(clean.text()),
                clean.title() == null ? null : redactor.redact(clean.title()),
                clean.url(),
                redaction.apply(clean.metadata(), redactor),
                clean.groups(),
                clean.language(),
                clean.source());
        ObjectNode counts = input.redactions().tree();
        redactor.counts()
                .forEach((kind, count) ->
                        counts.put(kind.label(), counts.path(kind.label()).asInt(0) + count));
        String fileTitle = input.fileTitle() == null ? null : redaction.apply(input.fileTitle());
        Content filled = catalog.fill(input.key(), own);
        return new StoredContent(
                own, filled.title() == null ? filled.withTitle(fileTitle) : filled, fileTitle, Metadata.of(counts));
    }
}
