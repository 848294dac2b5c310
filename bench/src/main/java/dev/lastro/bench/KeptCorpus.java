package dev.lastro.bench;

import dev.lastro.bench.contender.LastroCollection;
import dev.lastro.bench.contender.MiniLm;
import dev.lastro.bench.contender.SentenceMeans;
import dev.lastro.bench.corpus.DataFolder;
import dev.lastro.bench.corpus.Recombiner;
import dev.lastro.bench.measure.Report;
import dev.lastro.bench.measure.Sample;
import dev.lastro.bench.rig.Installation;
import dev.lastro.testing.servers.Servers;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A large collection that is loaded once, and kept for later runs. The tenant {@code bench} has the passages, and the tenant
 * {@code small} a hundredth as many. Each document's metadata has an {@code n} from 0 to 999.
 */
final class KeptCorpus implements AutoCloseable {

    private static final Servers SERVERS =
            Servers.keptIn(Path.of(System.getProperty("lastro.root"), ".lastro-corpora"));
    private static final String COLLECTION = "corpus";
    private static final int SMALL_SHARE = 100;
    private static final int LOADED_AT_ONCE = 50_000;

    /** The model would take hours for more. */
    private static final int MAX_EMBEDDED_WHOLE = 100_000;

    private final MiniLm model = new MiniLm();
    private final BenchStack stack;
    private final LastroCollection large;
    private final LastroCollection small;

    KeptCorpus(DataFolder data, int passages) {
        Installation installation = new Installation(
                SERVERS.postgres().database("passages_" + passages),
                Servers.shared().broker().newVirtualHost().springProperties());
        stack = new BenchStack(
                installation, BenchStack.NO_CACHES, provider -> provider.embedBy(new SentenceMeans(model)));
        String embedder = passages <= MAX_EMBEDDED_WHOLE ? "minilm" : "mock";
        large = new LastroCollection(stack.api().client(), stack.store(), embedder, COLLECTION);
        small = new LastroCollection(stack.api().client().inTenant("small"), stack.store(), embedder, COLLECTION);
        if (stack.store().count("documents where metadata ->> 'n' is not null") == 0) {
            load(new Recombiner(data.abstracts()), passages);
        }
        large.awaitIndex();
        restrictTo(null);
    }

    BenchStack stack() {
        return stack;
    }

    MiniLm model() {
        return model;
    }

    LastroCollection large() {
        return large;
    }

    LastroCollection small() {
        return small;
    }

    /** Gives every document this group, or with null none. */
    void restrictTo(@Nullable String group) {
        stack.store()
                .jdbc()
                .update(
                        "update documents set groups = string_to_array(?, ',') where groups is distinct from string_to_array(?, ',')",
                        group,
                        group);
        stack.store().settle();
    }

    @Override
    public void close() {
        stack.close();
        model.close();
    }

    /** An interrupted load is taken up again, since a document that is sent twice is unchanged. */
    private void load(Recombiner documents, int passages) {
        double seconds = Sample.secondsOf(() -> {
            for (int loaded = 0; loaded < passages; loaded += LOADED_AT_ONCE) {
                large.add(documents.next(Math.min(LOADED_AT_ONCE, passages - loaded)));
                stack.provider().forgetCalls();
            }
            small.add(documents.next(passages / SMALL_SHARE));
            large.awaitIndex();
        });
        Report.figure("Loaded, with its index", seconds, "s");
        stack.store().jdbc().update("update documents set metadata = jsonb_build_object('n', key % 1000)");
    }
}
