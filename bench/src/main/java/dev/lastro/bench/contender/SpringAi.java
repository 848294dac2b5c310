package dev.lastro.bench.contender;

import dev.lastro.bench.corpus.Text;
import java.util.List;
import java.util.Map;
import org.springframework.ai.document.Document;
import org.springframework.ai.document.MetadataMode;
import org.springframework.ai.embedding.EmbeddingModel;
import org.springframework.ai.openai.OpenAiEmbeddingModel;
import org.springframework.ai.openai.OpenAiEmbeddingOptions;
import org.springframework.ai.transformer.splitter.TokenTextSplitter;
import org.springframework.ai.transformers.TransformersEmbeddingModel;
import org.springframework.ai.vectorstore.filter.FilterExpressionBuilder;
import org.springframework.ai.vectorstore.pgvector.PgVectorStore;
import org.springframework.core.io.FileSystemResource;

/** Spring AI's splitter and {@code PgVectorStore}, whose default index is HNSW. */
public final class SpringAi implements Contender {

    private static final String TABLE = "spring_ai";
    /** About a thousand characters. */
    private static final int SEGMENT_TOKENS = 220;

    /** A call pads its segments to the longest, so more are no faster. */
    private static final int LOCAL_DOCUMENTS = 1;

    private final Store store;
    private final Loading loading;
    private final TokenTextSplitter splitter =
            TokenTextSplitter.builder().withChunkSize(SEGMENT_TOKENS).build();
    private final PgVectorStore vectors;

    private SpringAi(Store store, EmbeddingModel model, Loading loading) {
        this.store = store;
        this.loading = loading;
        this.vectors = PgVectorStore.builder(store.jdbc(), model)
                .vectorTableName(TABLE)
                .dimensions(MiniLm.DIMENSIONS)
                .initializeSchema(true)
                .removeExistingVectorStoreTable(true)
                .build();
        vectors.afterPropertiesSet();
    }

    public static SpringAi local(Store store, MiniLm files) {
        TransformersEmbeddingModel model = new TransformersEmbeddingModel(MetadataMode.NONE);
        model.setModelResource(new FileSystemResource(files.graphFile()));
        model.setTokenizerResource(new FileSystemResource(files.tokenizerFile()));
        model.setTokenizerOptions(Map.of("padding", "true"));
        model.setDisableCaching(true);
        try {
            model.afterPropertiesSet();
        } catch (Exception e) {
            throw new IllegalStateException("Spring AI could not load the model", e);
        }
        return new SpringAi(store, model, Loading.local(LOCAL_DOCUMENTS));
    }

    public static SpringAi remote(Store store, String url) {
        OpenAiEmbeddingOptions options = OpenAiEmbeddingOptions.builder()
                .baseUrl(url)
                .apiKey("none")
                .model("mock")
                .build();
        return new SpringAi(
                store,
                OpenAiEmbeddingModel.builder()
                        .options(options)
                        .metadataMode(MetadataMode.NONE)
                        .build(),
                Loading.remote());
    }

    @Override
    public String name() {
        return "Spring AI";
    }

    @Override
    public void reset() {
        store.jdbc().execute("truncate " + TABLE);
        store.settle();
    }

    @Override
    public void add(List<Text> texts) {
        loading.feed(texts, this::ingest);
    }

    /** One delete for all, since each reads the whole table. */
    @Override
    public void replace(List<Text> texts) {
        vectors.delete(new FilterExpressionBuilder()
                .in("document", texts.stream().<Object>map(Text::id).toList())
                .build());
        add(texts);
    }

    @Override
    public long passages() {
        return store.count(TABLE);
    }

    private void ingest(List<Text> batch) {
        vectors.add(splitter.split(batch.stream()
                .map(text -> new Document(text.whole(), Map.<String, Object>of("document", text.id())))
                .toList()));
    }
}
