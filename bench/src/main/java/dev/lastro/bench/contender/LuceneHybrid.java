package dev.lastro.bench.contender;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.KnnFloatVectorField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.index.VectorSimilarityFunction;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.KnnFloatVectorQuery;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.TopDocs;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.IOUtils;
import org.apache.lucene.util.QueryBuilder;
import org.apache.lucene.util.VectorUtil;
import org.springframework.jdbc.core.RowCallbackHandler;
import tools.jackson.databind.json.JsonMapper;

/** BM25 and HNSW in this process's memory, with no scope and no transactions: the limit of what a hybrid search could cost. */
public final class LuceneHybrid implements AutoCloseable {

    private static final String TEXT = "text";
    private static final String VECTOR = "vector";
    private static final int CANDIDATES = 50;
    private static final int HITS = 10;
    private static final int RANK_CONSTANT = 60;
    private static final int BUFFER_MEGABYTES = 1_000;

    private final Analyzer analyzer = new EnglishAnalyzer();
    private final Directory index = new ByteBuffersDirectory();
    private final IndexSearcher searcher;
    private final MiniLm model;

    /** Copies the texts and vectors of one of Lastro's tables. */
    public LuceneHybrid(Store store, String table, MiniLm model) {
        this.model = model;
        try {
            try (IndexWriter writer =
                    new IndexWriter(index, new IndexWriterConfig(analyzer).setRAMBufferSizeMB(BUFFER_MEGABYTES))) {
                store.jdbc().query("select text, embedding::text from " + table, (RowCallbackHandler)
                        row -> add(writer, row.getString(TEXT), row.getString("embedding")));
            }
            searcher = new IndexSearcher(DirectoryReader.open(index));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public List<String> search(String query) {
        try {
            TopDocs[] sides = {
                searcher.search(new QueryBuilder(analyzer).createBooleanQuery(TEXT, query), CANDIDATES),
                searcher.search(
                        new KnnFloatVectorQuery(VECTOR, VectorUtil.l2normalize(model.embed(query)), CANDIDATES),
                        CANDIDATES)
            };
            StoredFields stored = searcher.storedFields();
            List<String> texts = new ArrayList<>();
            for (ScoreDoc hit : TopDocs.rrf(HITS, RANK_CONSTANT, sides).scoreDocs) {
                texts.add(stored.document(hit.doc).get(TEXT));
            }
            return texts;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        try {
            IOUtils.close(searcher.getIndexReader(), index, analyzer);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void add(IndexWriter writer, String text, String vector) {
        try {
            writer.addDocument(List.of(
                    new TextField(TEXT, text, Field.Store.YES),
                    new KnnFloatVectorField(
                            VECTOR,
                            JsonMapper.shared().readValue(vector, float[].class),
                            VectorSimilarityFunction.DOT_PRODUCT)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
