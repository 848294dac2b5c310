package dev.lastro.bench.contender;

import dev.langchain4j.data.document.Document;
import dev.langchain4j.data.document.Metadata;
import dev.langchain4j.data.document.splitter.DocumentSplitters;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.model.embedding.onnx.OnnxEmbeddingModel;
import dev.langchain4j.model.embedding.onnx.PoolingMode;
import dev.langchain4j.model.openai.OpenAiEmbeddingModel;
import dev.langchain4j.store.embedding.EmbeddingStoreIngestor;
import dev.langchain4j.store.embedding.filter.MetadataFilterBuilder;
import dev.langchain4j.store.embedding.pgvector.PgVectorEmbeddingStore;
import dev.lastro.bench.corpus.Text;
import java.util.List;

/** LangChain4j's ingestor over its pgvector store, with the HNSW index that it leaves to its user. */
public final class LangChain4j implements Contender {

    private static final String TABLE = "langchain4j";

    /** The fastest of the sizes compared. */
    private static final int LOCAL_SEGMENT_CHARACTERS = 1_000;

    /** Gives about as many segments as Lastro has passages. */
    private static final int REMOTE_SEGMENT_CHARACTERS = 1_400;

    private static final String CREATE_HNSW =
            "create index if not exists " + TABLE + "_hnsw on " + TABLE + " using hnsw (embedding vector_cosine_ops)";

    private static final int LOCAL_DOCUMENTS = 16;

    private final Store store;
    private final Loading loading;
    private final PgVectorEmbeddingStore embeddings;
    private final EmbeddingStoreIngestor ingestor;

    private LangChain4j(Store store, EmbeddingModel model, Loading loading, int segmentCharacters) {
        this.store = store;
        this.loading = loading;
        this.embeddings = PgVectorEmbeddingStore.datasourceBuilder()
                .datasource(store.jdbc().getDataSource())
                .table(TABLE)
                .dimension(MiniLm.DIMENSIONS)
                .dropTableFirst(true)
                .build();
        this.ingestor = EmbeddingStoreIngestor.builder()
                .documentSplitter(DocumentSplitters.recursive(segmentCharacters, 0))
                .embeddingModel(model)
                .embeddingStore(embeddings)
                .build();
        store.jdbc().execute("create index on " + TABLE + " ((metadata ->> 'document'))");
    }

    public static LangChain4j local(Store store, MiniLm model) {
        return new LangChain4j(
                store,
                new OnnxEmbeddingModel(model.graphFile(), model.tokenizerFile(), PoolingMode.MEAN),
                Loading.local(LOCAL_DOCUMENTS),
                LOCAL_SEGMENT_CHARACTERS);
    }

    public static LangChain4j remote(Store store, String url) {
        return new LangChain4j(
                store,
                OpenAiEmbeddingModel.builder()
                        .baseUrl(url)
                        .apiKey("none")
                        .modelName("mock")
                        .build(),
                Loading.remote(),
                REMOTE_SEGMENT_CHARACTERS);
    }

    @Override
    public String name() {
        return "LangChain4j";
    }

    @Override
    public void reset() {
        embeddings.removeAll();
        store.jdbc().execute("drop index if exists " + TABLE + "_hnsw");
        store.settle();
    }

    @Override
    public void add(List<Text> texts) {
        loading.feed(texts, this::ingest);
    }

    /** After the load, as Lastro does, which is quicker than inserting into it. */
    @Override
    public void awaitIndex() {
        store.jdbc().execute("set maintenance_work_mem = '256MB'; " + CREATE_HNSW);
    }

    @Override
    public void replace(List<Text> texts) {
        loading.feed(texts, batch -> {
            embeddings.removeAll(MetadataFilterBuilder.metadataKey("document")
                    .isIn(batch.stream().map(Text::id).toList()));
            ingest(batch);
        });
    }

    @Override
    public long passages() {
        return store.count(TABLE);
    }

    private void ingest(List<Text> batch) {
        ingestor.ingest(batch.stream()
                .map(text -> Document.from(text.whole(), Metadata.from("document", text.id())))
                .toList());
    }
}
