package dev.lastro.consumer.gate;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lastro.consumer.failure.Failure;
import dev.lastro.consumer.failure.FailureException;
import dev.lastro.index.collection.Generation;
import dev.lastro.index.collection.ModelSignature;
import dev.lastro.index.fleet.WorkerReport;
import dev.lastro.models.Embeddings;
import dev.lastro.models.ModelException;
import dev.lastro.models.Urgency;
import dev.lastro.protocol.FullJitter;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Whether a model answers, and which model it is that does. It opens and closes the model's gate accordingly. */
final class ModelHealth {

    private static final Logger log = LoggerFactory.getLogger(ModelHealth.class);
    private static final Duration WHILE_WELL = Duration.ofMillis(100);
    private static final Duration WHILE_CHANGED = Duration.ofSeconds(5);

    private static final Duration PROBE_GRACE = Duration.ofSeconds(1);

    private final String name;
    private final RateLimitedModel model;
    private final ConcurrencyLimiter gate;
    private final FullJitter jitter;
    private final Lock probeLock = new ReentrantLock();

    /** What answered last. */
    private volatile @Nullable ModelSignature signature;

    private volatile Failure.@Nullable ModelDown outage;

    /** Raised when a generation turns out to be of another model, so that the return of its own is noticed. */
    private final ModelMismatch mismatch = new ModelMismatch();

    private volatile Duration lastProbeTook = Duration.ZERO;

    private int failedProbes;

    ModelHealth(RateLimitedModel model, ConcurrencyLimiter gate, FullJitter jitter) {
        this.name = model.name();
        this.model = model;
        this.gate = gate;
        this.jitter = jitter;
    }

    /** What answers under the model's name. Asks it, if nobody has. */
    ModelSignature signature() {
        probeLock.lock();
        try {
            if (signature == null && outage == null) {
                ask();
                gate.open();
            }
        } catch (ModelException e) {
            throw close(e);
        } finally {
            probeLock.unlock();
        }
        refuseIfDown();
        return requireNonNull(signature);
    }

    /** What answers at this moment. A generation is bound for good, so an earlier answer will not do for that. */
    ModelSignature freshSignature() {
        ModelSignature earlier = signature;
        signature();
        probeLock.lock();
        try {
            // Threads that ask together share one probe. Each answer is a new record with an array of its own.
            if (Objects.equals(signature, earlier)) {
                ask();
            }
        } catch (ModelException e) {
            throw close(e);
        } finally {
            probeLock.unlock();
        }
        return requireNonNull(signature);
    }

    /** Why the generation cannot get vectors now, as far as is known without calling the model. */
    Optional<Failure.ModelDown> obstacle(Generation generation) {
        ModelSignature answering = signature;
        if (outage == null
                && answering != null
                && generation.signature() != null
                && !answering.matches(generation.signature())) {
            return Optional.of(mismatch(generation));
        }
        return Optional.ofNullable(outage);
    }

    WorkerReport.GateReport report() {
        Failure.ModelDown down = outage;
        Failure.ModelDown trouble = down != null ? down : mismatch.current();
        return new WorkerReport.GateReport(name, down == null, gate.limit(), trouble == null ? null : trouble.reason());
    }

    /** The pass that opens the gate again. */
    Duration probe() {
        if (outage == null && mismatch.current() == null) {
            return WHILE_WELL;
        }
        boolean wasDown = outage != null;
        ModelSignature before = signature;
        try {
            ask();
        } catch (ModelException e) {
            close(e);
            return jitter.after(++failedProbes);
        }
        failedProbes = 0;
        mismatch.review(before != null && before.matches(signature));
        if (wasDown) {
            reopen();
        }
        return wasDown ? WHILE_WELL : WHILE_CHANGED;
    }

    ConcurrencyLimiter.Permit enter(Urgency urgency, String tenant) {
        return gate.enter(urgency, tenant)
                .orElseThrow(() -> new FailureException(
                        requireNonNullElse(outage, new Failure.ModelDown("busy", "Model " + name + " is starting"))));
    }

    /** Sends the probe text alone, and notes who answered. */
    void ask() {
        long began = System.nanoTime();
        note(model.embed(List.of(ModelSignature.PROBE_TEXT), Urgency.LIVE, ""));
        lastProbeTook = Duration.ofNanos(System.nanoTime() - began);
    }

    /** A provider that hangs would take a second timeout to fail the probe, so after one it gets only about its usual time. */
    void askAfter(ModelException failure) {
        if (failure.kind() != ModelException.Kind.TIMEOUT) {
            ask();
            return;
        }
        FutureTask<Boolean> probe = new FutureTask<>(this::ask, true);
        Thread.startVirtualThread(probe);
        try {
            probe.get(PROBE_GRACE.plus(lastProbeTook.multipliedBy(2)).toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        } catch (TimeoutException e) {
            throw failure;
        } catch (InterruptedException e) {
            throw FailureException.interrupted();
        }
    }

    ModelSignature note(Embeddings endingInProbe) {
        ModelSignature answered = new ModelSignature(
                model.load().identity(), endingInProbe.vectors().getLast());
        signature = answered;
        return answered;
    }

    void refuseUnlessSame(ModelSignature answering, Generation generation) {
        if (!answering.matches(generation.signature())) {
            throw new FailureException(mismatch(generation));
        }
    }

    void refuseIfDown() {
        Failure.ModelDown down = outage;
        if (down != null) {
            throw new FailureException(down);
        }
    }

    /**
     * A full bulkhead, which a probe meets when the lanes use every call, is no outage. An open breaker only repeats what
     * an earlier failure said better.
     */
    synchronized FailureException close(ModelException cause) {
        if (cause.kind() == ModelException.Kind.BUSY) {
            return new FailureException(new Failure.ModelDown(cause.kind().code(), reason(cause)));
        }
        Failure.ModelDown down = outage;
        if (down == null) {
            log.warn("Setting aside the work that needs a model. {}", reason(cause));
        }
        if (down == null || cause.kind() != ModelException.Kind.CIRCUIT_OPEN) {
            down = new Failure.ModelDown(cause.kind().code(), reason(cause));
        }
        outage = down;
        gate.close();
        return new FailureException(down);
    }

    static String reason(ModelException failure) {
        return String.valueOf(failure.getMessage());
    }

    private synchronized void reopen() {
        log.info("Model {} is back", name);
        gate.open();
        outage = null;
    }

    private Failure.ModelDown mismatch(Generation generation) {
        Failure.ModelDown changed = new Failure.ModelDown(
                "model_changed",
                "Model " + name + " is not the model that generation " + generation.id()
                        + " was made with; bring that one back, or rebuild and switch");
        // Any number of generations may be affected, so the report names none of them.
        mismatch.raise(new Failure.ModelDown(
                changed.code(),
                "Another model now answers as " + name
                        + "; bring the old one back, or rebuild and switch its collections"));
        return changed;
    }
}
