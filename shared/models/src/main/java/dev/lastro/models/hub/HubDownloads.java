package dev.lastro.models.hub;

import dev.lastro.models.ModelException;
import dev.lastro.models.ModelException.Kind;
import dev.lastro.models.ModelFolder;
import dev.lastro.models.ModelSpec.Source.Hub;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** Fetches models in the background. Until its files are here a model is down, like a provider that does not answer. */
public final class HubDownloads implements AutoCloseable {

    private static final System.Logger LOG = System.getLogger(HubDownloads.class.getName());
    private static final Duration RETRY_AFTER = Duration.ofSeconds(10);

    private final ModelCache cache;
    private final Map<Hub, Download> downloads = new ConcurrentHashMap<>();

    public HubDownloads(ModelCache cache) {
        this.cache = cache;
    }

    /** Starts the download if the model is not in the cache, and then throws how far it is, or why it last failed. */
    public ModelFolder folder(String model, Hub source) {
        return cache.find(source)
                .orElseThrow(() -> downloads.compute(
                                source,
                                (key, last) ->
                                        last != null && last.thread.isAlive() ? last : new Download(model, source))
                        .state);
    }

    @Override
    public void close() {
        downloads.values().forEach(download -> download.thread.interrupt());
    }

    /** It goes on trying until it has the files, or the process stops. */
    private final class Download {

        private final Thread thread;
        private volatile ModelException state;

        Download(String model, Hub source) {
            LOG.log(System.Logger.Level.INFO, "Fetching {0} for the model {1}", source.repository(), model);
            state = underWay(model, source, 0);
            thread = Thread.ofPlatform().name("download-" + model).daemon().start(() -> run(model, source));
        }

        private void run(String model, Hub source) {
            AtomicLong shown = new AtomicLong(-1);
            while (!Thread.currentThread().isInterrupted()) {
                try {
                    cache.pull(model, source, (bytes, total) -> {
                        long percent = 100 * bytes / total;
                        if (shown.getAndSet(percent) != percent) {
                            state = underWay(model, source, percent);
                        }
                    });
                    return;
                } catch (ModelException e) {
                    state = e;
                    LockSupport.parkNanos(RETRY_AFTER.toNanos());
                }
            }
        }

        private static ModelException underWay(String model, Hub source, long percent) {
            return new ModelException(
                    model, Kind.DOWNLOADING, "it is being fetched from " + source.repository() + " (" + percent + "%)");
        }
    }
}
