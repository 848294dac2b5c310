package dev.lastro.bench.contender;

import dev.lastro.bench.corpus.Text;
import dev.lastro.bench.measure.Parallel;
import java.util.List;
import java.util.function.Consumer;

/**
 * How a peer's user feeds it, which the peers leave to their users.
 *
 * @param documents how many go into one call
 */
record Loading(int threads, int documents) {

    /** Two threads a core keep the model busy while others write; that was the best of one, two and four on two cores. */
    static Loading local(int documents) {
        return new Loading(2 * Runtime.getRuntime().availableProcessors(), documents);
    }

    /** As many threads as the provider allows calls, and as many documents as fill a request like Lastro's. */
    static Loading remote() {
        return new Loading(16, 24);
    }

    void feed(List<Text> texts, Consumer<List<Text>> call) {
        Parallel.each(threads, Parallel.batches(texts, documents), call);
    }
}
