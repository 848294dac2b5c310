package dev.lastro.cli.evaluation;

import dev.lastro.text.language.Language;
import dev.lastro.text.language.LanguageDetector;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.ar.ArabicAnalyzer;
import org.apache.lucene.analysis.cjk.CJKAnalyzer;
import org.apache.lucene.analysis.de.GermanAnalyzer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.es.SpanishAnalyzer;
import org.apache.lucene.analysis.fr.FrenchAnalyzer;
import org.apache.lucene.analysis.it.ItalianAnalyzer;
import org.apache.lucene.analysis.pt.PortugueseAnalyzer;
import org.apache.lucene.analysis.ru.RussianAnalyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.IOUtils;
import org.apache.lucene.util.QueryBuilder;

/** Lucene's BM25 over whole documents, in memory, with its own analyser for the corpus's language. */
public final class LucenePeer implements AutoCloseable {

    private static final String FIELD = "text";
    private static final int DEPTH = 10;
    private static final int DOCUMENTS_TO_TELL_LANGUAGE = 20;

    /** Lucene warns of a missing module that only its vector search uses. Held here, or the level would be forgotten. */
    private static final Logger LUCENE_LOG = Logger.getLogger("org.apache.lucene");

    private final Analyzer analyzer;
    private final Directory index = new ByteBuffersDirectory();
    private final List<String> ids;
    private final IndexSearcher searcher;

    /** Each document's title and text, by its id. */
    public LucenePeer(Map<String, String> documents) throws IOException {
        LUCENE_LOG.setLevel(Level.SEVERE);
        this.ids = List.copyOf(documents.keySet());
        this.analyzer = analyzerOf(LanguageDetector.detect(
                documents.values().stream().limit(DOCUMENTS_TO_TELL_LANGUAGE).collect(Collectors.joining(" "))));
        // With no merging, documents keep the numbers of the order in which they came.
        try (IndexWriter writer =
                new IndexWriter(index, new IndexWriterConfig(analyzer).setMergePolicy(NoMergePolicy.INSTANCE))) {
            for (String text : documents.values()) {
                writer.addDocument(List.of(new TextField(FIELD, text, Field.Store.NO)));
            }
        }
        this.searcher = new IndexSearcher(DirectoryReader.open(index));
    }

    /** The ids of the best documents that have any of the words. */
    public List<String> search(String words) {
        Query query = new QueryBuilder(analyzer).createBooleanQuery(FIELD, words);
        try {
            return query == null
                    ? List.of()
                    : Stream.of(searcher.search(query, DEPTH).scoreDocs)
                            .map(hit -> ids.get(hit.doc))
                            .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(searcher.getIndexReader(), index, analyzer);
    }

    private static Analyzer analyzerOf(Language language) {
        return switch (language) {
            case ARABIC -> new ArabicAnalyzer();
            case CHINESE, JAPANESE, KOREAN -> new CJKAnalyzer();
            case ENGLISH -> new EnglishAnalyzer();
            case FRENCH -> new FrenchAnalyzer();
            case GERMAN -> new GermanAnalyzer();
            case ITALIAN -> new ItalianAnalyzer();
            case PORTUGUESE -> new PortugueseAnalyzer();
            case RUSSIAN -> new RussianAnalyzer();
            case SPANISH -> new SpanishAnalyzer();
            default -> new StandardAnalyzer();
        };
    }
}
