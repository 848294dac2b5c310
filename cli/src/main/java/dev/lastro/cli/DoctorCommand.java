package dev.lastro.cli;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.lastro.cli.ingest.JsonTrees;
import dev.lastro.cli.terminal.CliException;
import dev.lastro.cli.terminal.Terminal;
import dev.lastro.client.LastroException;
import dev.lastro.client.NoReplyException;
import dev.lastro.client.model.DoctorReply;
import dev.lastro.client.model.Finding;
import dev.lastro.client.model.Finding.Severity;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "doctor", description = "Check the installation, and say how to mend each finding.")
final class DoctorCommand implements Callable<Integer> {

    /** What the reply may take beyond the checks themselves. */
    private static final Duration TRANSIT = Duration.ofSeconds(10);

    private static final Duration LONGEST = Duration.ofMinutes(2);

    @Option(
            names = "--timeout",
            converter = Times.Span.class,
            paramLabel = "TIME",
            description = "How long the servers and models have to answer (20s).")
    Duration timeout = Duration.ofSeconds(20);

    /** From the jar's manifest, which loose class files do not have. */
    private static final String RELEASE =
            requireNonNullElse(DoctorCommand.class.getPackage().getImplementationVersion(), "unpackaged");

    record Report(
            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String release,

            List<Finding> findings,
            boolean healthy) {}

    private final Session session;

    DoctorCommand(Session session) {
        this.session = session;
    }

    @Override
    public Integer call() {
        if (timeout.isZero() || timeout.compareTo(LONGEST) > 0) {
            throw CliException.misuse("--timeout must be from 1s to 2m.");
        }
        Report report = examine();
        session.show(JsonTrees.of(report), () -> print(report.findings()));
        return report.healthy() ? Session.SUCCESS : CliException.FAILURE;
    }

    private Report examine() {
        DoctorReply reply;
        try {
            reply = session.adminClient().withTimeout(TRANSIT).admin().doctor(timeout);
        } catch (LastroException e) {
            return unexamined(session.explain(e), remedy(e));
        }
        if (reply.findings().isEmpty()) {
            return unexamined("The reply has no findings.", "Check that LASTRO_URL names a Lastro API.");
        }
        List<Finding> findings = Stream.concat(Stream.of(ownRelease(reply.release())), reply.findings().stream())
                .toList();
        return new Report(reply.release(), findings, count(findings, Severity.FAILED) == 0);
    }

    private static String remedy(LastroException failure) {
        if (failure instanceof NoReplyException) {
            return "If the address is right, start the API or read its log. It answers even while PostgreSQL and"
                    + " RabbitMQ are down.";
        }
        return failure.isRetryable()
                ? "Check again shortly. While PostgreSQL is down, use the key in lastro.admin-key, which needs no database."
                : "Use an admin or observe key, and an API of this release.";
    }

    private static Report unexamined(String detail, String remedy) {
        return new Report(
                null,
                List.of(
                        Finding.failed("api", detail, remedy),
                        Finding.notChecked("all else", "The API makes the other checks.", "Mend that first.")),
                false);
    }

    private static Finding ownRelease(String apiRelease) {
        String detail = "This command is Lastro " + RELEASE + " on Java " + Runtime.version();
        return RELEASE.equals(apiRelease)
                ? Finding.ok("cli", detail + ", the API's release.")
                : Finding.warning("cli", detail + ", but the API is " + apiRelease + ".", "Use the API's own jar.");
    }

    private void print(List<Finding> findings) {
        Terminal terminal = session.terminal();
        int width = findings.stream()
                .mapToInt(finding -> finding.check().length())
                .max()
                .orElse(0);
        String row = "%-11s  %-" + Math.max(1, width) + "s  %s";
        for (Finding finding : findings) {
            String status = finding.status() == Severity.OK
                    ? "ok"
                    : finding.status().name().replace('_', ' ');
            terminal.print(row.formatted(status, finding.check(), finding.detail()));
            if (finding.remedy() != null) {
                terminal.print(row.formatted("", "", "-> " + finding.remedy()));
            }
        }
        terminal.print("");
        terminal.print("Failed: %d. Warnings: %d. Not checked: %d."
                .formatted(
                        count(findings, Severity.FAILED),
                        count(findings, Severity.WARNING),
                        count(findings, Severity.NOT_CHECKED)));
    }

    private static long count(List<Finding> findings, Severity severity) {
        return findings.stream().filter(finding -> finding.status() == severity).count();
    }
}
