package dev.lastro.index.quality;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.client.model.GateVerdict;
import dev.lastro.client.model.GoldenSet;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.collection.Generation;
import dev.lastro.index.collection.PendingRedaction;
import dev.lastro.index.collection.Redaction;
import dev.lastro.index.database.Database;
import dev.lastro.index.database.Rows;
import dev.lastro.index.database.Values;
import dev.lastro.index.search.Scope;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

@Component
public class QualityRecords {

    private static final JsonMapper JSON = JsonMapper.shared();

    /** Long enough to hold a document's first passage whole. */
    private static final int SAMPLE_CHARACTERS = 20_000;

    /** The beginning of a searchable document, with a scope that can see it. */
    public record Sample(Scope scope, String id, @Nullable String title, String text) {}

    private final Database database;

    QualityRecords(Database database) {
        this.database = database;
    }

    public GoldenSet golden(CollectionView collection) {
        return read("select golden::text from golden_sets where collection_id = ?", collection.id(), GoldenSet.class)
                .orElse(GoldenSet.NONE);
    }

    public void save(CollectionView collection, GoldenSet golden) {
        database.sql(
                        "insert into golden_sets values (?, ?::jsonb) on conflict (collection_id) do update set golden = excluded.golden")
                .params(collection.id(), JSON.writeValueAsString(golden))
                .update();
    }

    /** Redacts the golden questions as the collection now asks, and forgets the verdicts that quote them. */
    public void redact(CollectionView collection) {
        GoldenSet golden = golden(collection);
        Redaction redaction = collection.settings().redaction();
        List<GoldenSet.Question> redacted = golden.questions().stream()
                .map(old -> new GoldenSet.Question(
                        redaction.apply(old.question()), old.tenant(), old.groups(), old.expected()))
                .toList();
        save(collection, new GoldenSet(golden.tolerance(), redacted));
        database.sql(
                        "delete from gate_verdicts where generation_id in (select id from generations where collection_id = ?)")
                .param(collection.id())
                .update();
    }

    public Optional<GateVerdict> verdict(Generation generation) {
        return read(
                "select verdict::text from gate_verdicts where generation_id = ?", generation.id(), GateVerdict.class);
    }

    public void save(Generation generation, GateVerdict verdict) {
        database.sql(
                        "insert into gate_verdicts values (?, ?::jsonb) on conflict (generation_id) do update set verdict = excluded.verdict")
                .params(generation.id(), JSON.writeValueAsString(verdict))
                .update();
    }

    /** How many documents have passages in the active generation, and in this one neither passages nor a place in the reindex queue. */
    public long missing(CollectionView collection, Generation generation) {
        return database.sql("""
                select count(*) from (select document_key from passages where generation_id = :active
                                      except select document_key from passages where generation_id = :other
                                      except select document_key from debts where generation_id = :other) as missing
                """)
                .param("active", collection.active().id())
                .param("other", generation.id())
                .query(Long.class)
                .single();
    }

    /** The order of fingerprints is as good as random, and the same each time. */
    public List<Sample> sample(CollectionView collection, int count) {
        return database.sql("""
                select d.tenant, d.groups, d.id, d.title, left(t.text, :characters) as text,
                """ + PendingRedaction.COLUMN + """
                from (select * from documents
                      where collection_id = :collection and fingerprint is not null and restrictions is null
                        and not is_erasing(tenant)
                      order by fingerprint limit :count) as d
                join document_texts t on t.document_key = d.key
                """)
                .paramSource(Values.of("collection", collection.id())
                        .and("generation", collection.active().id())
                        .and("count", count)
                        .and("characters", SAMPLE_CHARACTERS))
                .query((row, number) -> new Sample(
                        new Scope(row.getString("tenant"), requireNonNullElse(Rows.strings(row, "groups"), List.of())),
                        row.getString("id"),
                        PendingRedaction.of(row).optionalText(row.getString("title")),
                        PendingRedaction.of(row).text(row.getString("text"))))
                .list();
    }

    private <T> Optional<T> read(String statement, int id, Class<T> type) {
        return database.sql(statement).param(id).query(String.class).optional().map(json -> JSON.readValue(json, type));
    }
}
