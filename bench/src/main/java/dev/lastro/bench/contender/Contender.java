package dev.lastro.bench.contender;

import dev.lastro.bench.corpus.Text;
import java.util.List;

/** A way of getting documents into pgvector with an HNSW index. */
public interface Contender {

    String name();

    /** Goes on with an empty index, once the server has finished what earlier work left it to do. */
    void reset();

    /** Returns when every document is searchable. */
    void add(List<Text> texts);

    /** Returns when the HNSW index has all that was added. */
    default void awaitIndex() {}

    /** The same, for new versions of documents that were added. */
    void replace(List<Text> texts);

    long passages();
}
