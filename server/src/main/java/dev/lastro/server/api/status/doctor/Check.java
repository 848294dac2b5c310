package dev.lastro.server.api.status.doctor;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.client.model.Finding;
import dev.lastro.index.database.Outages;
import dev.lastro.runtime.health.DatabaseHealth;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.amqp.AmqpException;
import org.springframework.core.NestedExceptionUtils;

/**
 * One thing to look at. Checks run side by side, so none relies on another.
 *
 * @param ifSilent what to do if it does not finish in time
 */
record Check(String name, String ifSilent, Supplier<List<Finding>> look) {

    /** A check of what is stored, which does not wait for a connection that is known not to come. */
    static Check ofStored(String name, DatabaseHealth database, Supplier<List<Finding>> look) {
        return new Check(
                name,
                "Check that PostgreSQL and RabbitMQ run, and can be reached from the API.",
                () -> database.isUp() ? look.get() : List.of(postponed(name, "It needs PostgreSQL and the schema.")));
    }

    static Finding postponed(String name, String why) {
        return Finding.notChecked(name, why, "Mend the other findings, and check again.");
    }

    /** A server that is down is one failure, which its own check reports, and not one for each check that needs it. */
    List<Finding> run() {
        try {
            return look.get();
        } catch (AmqpException e) {
            return List.of(without("RabbitMQ", e));
        } catch (RuntimeException e) {
            if (Outages.isDatabaseFailure(e)) {
                return List.of(without("PostgreSQL", e));
            }
            throw e;
        }
    }

    /** No check handles a document, so the server's own words are safe to show. */
    static String reason(Throwable failure) {
        Throwable cause = NestedExceptionUtils.getMostSpecificCause(failure);
        String message = requireNonNullElse(cause.getMessage(), cause.toString());
        return message.strip().replaceAll("\\s+", " ").replaceFirst("\\.$", "");
    }

    private Finding without(String server, RuntimeException failure) {
        return postponed(name, server + " did not tell: " + reason(failure) + ".");
    }

    /** The faults, or if there are none, what is well. */
    static List<Finding> unless(List<Finding> faults, String check, String well) {
        return faults.isEmpty() ? List.of(Finding.ok(check, well)) : faults;
    }
}
