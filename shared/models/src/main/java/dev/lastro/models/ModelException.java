package dev.lastro.models;

import ai.djl.engine.EngineException;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A failed call to a model. The message is short, and holds neither the input's text nor a key. */
public final class ModelException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** What went wrong, in the terms by which a caller decides what to do next. */
    public enum Kind {
        /** This input can never work. */
        REJECTED,
        TIMEOUT,
        /** A 5xx, or a connection that broke. */
        SERVER_ERROR,
        MALFORMED_REPLY,
        UNREACHABLE,
        UNAUTHORIZED,
        NOT_FOUND,
        RATE_LIMITED,
        QUOTA_EXHAUSTED,
        CIRCUIT_OPEN,
        /** Its files are on their way from a hub. */
        DOWNLOADING,
        /** Our own bulkhead is full, or this process is stopping. It says nothing about the model or the input. */
        BUSY;

        public String code() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final String model;
    private final Kind kind;
    private final @Nullable Duration retryAfter;

    public ModelException(String model, Kind kind, String reason) {
        this(model, kind, reason, null);
    }

    public ModelException(String model, Kind kind, String reason, @Nullable Duration retryAfter) {
        super("Model " + model + ": " + reason);
        this.model = model;
        this.kind = kind;
        this.retryAfter = retryAfter;
    }

    /** For a thread that was interrupted while it waited for the model. Keeps the thread's interrupt set. */
    public static ModelException interrupted(String model) {
        Thread.currentThread().interrupt();
        return new ModelException(model, Kind.BUSY, "the call was interrupted");
    }

    /** For a model whose files are missing or damaged. No user's text is involved, so the cause can be shown. */
    public static ModelException cannotLoad(String model, String what, Throwable cause) {
        if (cause instanceof LinkageError || cause instanceof EngineException) {
            return cannotLoadLibrary(model, cause);
        }
        ModelException failure =
                new ModelException(model, Kind.NOT_FOUND, "cannot load " + what + ": " + firstLine(cause));
        failure.initCause(cause);
        return failure;
    }

    /** For a platform on which the libraries that run models and tokenizers cannot be loaded. */
    private static ModelException cannotLoadLibrary(String model, Throwable cause) {
        ModelException failure = new ModelException(
                model,
                Kind.NOT_FOUND,
                "its native library cannot be loaded here (" + firstLine(cause)
                        + "). It needs Linux with glibc 2.34 or newer, so not Alpine, or macOS on Apple silicon, and a temporary folder that is not mounted noexec; elsewhere, use a remote model");
        failure.initCause(cause);
        return failure;
    }

    private static String firstLine(Throwable failure) {
        return failure.getMessage() == null && failure.getCause() != null
                ? firstLine(failure.getCause())
                : String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
    }

    public String model() {
        return model;
    }

    public Kind kind() {
        return kind;
    }

    /** How long the provider asked to be left alone. */
    public Optional<Duration> retryAfter() {
        return Optional.ofNullable(retryAfter);
    }
}
