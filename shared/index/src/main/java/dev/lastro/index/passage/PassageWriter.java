package dev.lastro.index.passage;

import dev.lastro.index.collection.OutdatedException;
import dev.lastro.index.collection.Partitions;
import dev.lastro.index.database.Database;
import dev.lastro.index.database.Outages;
import dev.lastro.index.database.Values;
import dev.lastro.protocol.DocumentKey;
import dev.lastro.text.chunking.Chunk;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;

/** Replaces documents' passages. Rows that an edit left alone stay, which spares them the HNSW insert too. */
@Component
public class PassageWriter {

    /** Bounds the buffer while a document of thousands of passages is written. */
    private static final int ROWS_AT_ONCE = 500;

    /** All the passages that one document is to have. */
    public record Replacement(long documentKey, DocumentKey key, List<Passage> passages) {}

    /** What makes a stored row reusable for a new passage: the same vector, lexemes and text. */
    private record Identity(long documentKey, UUID hash, String language, int length) {}

    private record Place(
            int start, @Nullable Integer page, @Nullable String heading) {}

    private record StoredRow(Identity identity, String tenant, long id, Place place) {}

    private record NewRow(Replacement document, Passage passage) {}

    private final Database database;
    private final Partitions partitions;
    private final StagedVectors stagedVectors;

    PassageWriter(Database database, Partitions partitions, StagedVectors stagedVectors) {
        this.stagedVectors = stagedVectors;
        this.partitions = partitions;
        this.database = database;
    }

    /** What makes stored rows into the wanted ones. */
    private record Difference(List<NewRow> added, List<Values> moved, List<Values> removed) {}

    /** Whether inserting so many takes long enough to be done {@linkplain #insertEarly early}. */
    public static boolean isLarge(List<Passage> passages) {
        return passages.size() > ROWS_AT_ONCE;
    }

    /** The caller shares the collection's lock and holds the documents' locks. */
    public void replace(int generationId, List<Replacement> documents) {
        if (documents.isEmpty()) {
            return;
        }
        Difference difference = compare(generationId, documents);
        delete(difference.removed());
        move(difference.moved());
        insertAll(generationId, difference.added());
    }

    /**
     * Inserts the new passages of the large ones among these documents, and returns those. It comes before their locks
     * are taken, so that a delete need not wait for it. The same transaction must then {@link #replace} them or roll back.
     */
    public List<Replacement> insertEarly(int generationId, List<Replacement> documents) {
        List<Replacement> large = documents.stream()
                .filter(document -> isLarge(document.passages()))
                .toList();
        if (!large.isEmpty()) {
            insertAll(generationId, compare(generationId, large).added());
        }
        return large;
    }

    /** Removes all the passages of these documents. */
    public void remove(int generationId, List<Long> documentKeys) {
        database.batch(
                "delete from " + Partitions.table(generationId) + " where document_key = :document",
                documentKeys.stream().map(key -> Values.of("document", key)).toList());
    }

    private Difference compare(int generationId, List<Replacement> documents) {
        Map<Identity, Deque<StoredRow>> leftOver = read(generationId, documents);
        List<NewRow> added = new ArrayList<>();
        List<Values> moved = new ArrayList<>();
        for (Replacement document : documents) {
            for (Passage passage : document.passages()) {
                Chunk chunk = passage.chunk();
                Identity identity = new Identity(
                        document.documentKey(),
                        passage.hash(),
                        passage.language().label(),
                        chunk.end() - chunk.start());
                Deque<StoredRow> same = leftOver.get(identity);
                StoredRow kept = same == null ? null : same.poll();
                if (kept == null) {
                    added.add(new NewRow(document, passage));
                } else if (!kept.place().equals(new Place(chunk.start(), chunk.page(), chunk.heading()))) {
                    moved.add(withPlace(address(generationId, kept), chunk));
                }
            }
        }
        List<Values> removed = leftOver.values().stream()
                .flatMap(Deque::stream)
                .map(row -> address(generationId, row))
                .toList();
        return new Difference(added, moved, removed);
    }

    private void insertAll(int generationId, List<NewRow> added) {
        try {
            for (int from = 0; from < added.size(); from += ROWS_AT_ONCE) {
                insert(generationId, added.subList(from, Math.min(added.size(), from + ROWS_AT_ONCE)));
            }
        } catch (DataAccessException e) {
            if (Outages.isVectorIndexDamage(e)) {
                partitions.discardIndex(generationId);
            }
            throw e;
        }
    }

    private Map<Identity, Deque<StoredRow>> read(int generationId, List<Replacement> documents) {
        List<Long> keys = documents.stream().map(Replacement::documentKey).toList();
        return database
                .sql("""
                select document_key, hash, language, tenant, id, start_point, end_point, page, heading
                from %s
                where document_key = any(:documents::bigint[])
                order by start_point
                """.formatted(Partitions.table(generationId)))
                .paramSource(Values.of("documents", keys))
                .query(PassageWriter::storedRow)
                .list()
                .stream()
                .collect(Collectors.groupingBy(StoredRow::identity, Collectors.toCollection(ArrayDeque::new)));
    }

    private void delete(List<Values> rows) {
        database.batch(
                "delete from passages where generation_id = :generation and tenant = :tenant and id = :id", rows);
    }

    private void move(List<Values> rows) {
        database.batch("""
                update passages set start_point = :start, end_point = :end, page = :page, heading = :heading
                where generation_id = :generation and tenant = :tenant and id = :id
                """, rows);
    }

    private void insert(int generationId, List<NewRow> rows) {
        Map<UUID, float[]> staged = new HashMap<>();
        rows.stream()
                .filter(row -> row.passage().vector() == null)
                .collect(Collectors.groupingBy(
                        row -> row.document().key(),
                        Collectors.mapping(row -> row.passage().hash(), Collectors.toSet())))
                .forEach((key, hashes) -> staged.putAll(stagedVectors.find(key, generationId, hashes)));
        PassageCopy copy = new PassageCopy(generationId);
        for (NewRow row : rows) {
            Passage passage = row.passage();
            float[] vector = passage.vector() != null ? passage.vector() : staged.get(passage.hash());
            if (vector == null) {
                throw new OutdatedException("A document's staged vector");
            }
            copy.add(row.document().key().tenant(), row.document().documentKey(), passage, vector);
        }
        copy.send(database);
    }

    private static Values address(int generationId, StoredRow row) {
        return Values.of("generation", generationId).and("tenant", row.tenant()).and("id", row.id());
    }

    private static Values withPlace(Values values, Chunk chunk) {
        return values.and("start", chunk.start())
                .and("end", chunk.end())
                .and("page", chunk.page())
                .and("heading", chunk.heading());
    }

    private static StoredRow storedRow(ResultSet row, int number) throws SQLException {
        int start = row.getInt("start_point");
        return new StoredRow(
                new Identity(
                        row.getLong("document_key"),
                        row.getObject("hash", UUID.class),
                        row.getString("language"),
                        row.getInt("end_point") - start),
                row.getString("tenant"),
                row.getLong("id"),
                new Place(start, row.getObject("page", Integer.class), row.getString("heading")));
    }
}
