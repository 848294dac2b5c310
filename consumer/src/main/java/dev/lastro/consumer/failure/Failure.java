package dev.lastro.consumer.failure;

import java.util.Locale;

/** Why a write could not be applied. A reason never holds a document's text. */
public sealed interface Failure {

    String reason();

    /** An outage is not the document's fault, and spends none of its attempts. */
    default boolean isOutage() {
        return !(this instanceof Fault);
    }

    /** The document's own failure, which spends one of its attempts. */
    sealed interface Fault extends Failure {
        Stage stage();

        String code();
    }

    /** It will fail the same way every time: a dead letter at once. */
    record Permanent(Stage stage, String code, String reason) implements Fault {}

    /** It failed while its dependency was well: a few more tries, then a dead letter. */
    record Transient(Stage stage, String code, String reason) implements Fault {}

    /** The write is set aside to wait, so that work which does not need this model goes on. */
    record ModelDown(String code, String reason) implements Failure {}

    /** No parser process could be started. The write is set aside to wait, so that text and deletes go on. */
    record ParserDown(String reason) implements Failure {}

    /** A live file has scanned pages. They take seconds each, so the write goes to the bulk lane. */
    record TooSlowForLive(String reason) implements Failure {}

    /** PostgreSQL is down or the worker is stopping: the message is held, or goes back to the broker. */
    record Paused(String reason) implements Failure {}

    enum Stage {
        QUEUE,
        PARSE,
        EXTRACT,
        PREPARE,
        EMBED,
        COMMIT;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
