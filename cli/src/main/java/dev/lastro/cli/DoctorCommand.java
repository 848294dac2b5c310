package dev.lastro.cli;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.cli.client.ApiException;
import dev.lastro.cli.client.CliException;
import dev.lastro.cli.client.JsonTrees;
import dev.lastro.cli.client.Request;
import dev.lastro.cli.terminal.Terminal;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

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

    private final Session session;

    DoctorCommand(Session session) {
        this.session = session;
    }

    @Override
    public Integer call() {
        if (timeout.isZero() || timeout.compareTo(LONGEST) > 0) {
            throw CliException.misuse("--timeout must be from 1s to 2m.");
        }
        ObjectNode report = examine();
        JsonNode findings = report.path("findings");
        boolean healthy = count(findings, "failed") == 0;
        session.show(report.put("healthy", healthy), () -> print(findings));
        return healthy ? Session.SUCCESS : CliException.FAILURE;
    }

    private ObjectNode examine() {
        Request request = Request.get("/v1/doctor").with("timeout_seconds", timeout.toSeconds());
        JsonNode reply;
        try {
            reply = session.admin().call(request, timeout.plus(TRANSIT));
        } catch (ApiException e) {
            return unexamined(String.valueOf(e.getMessage()), remedy(e));
        }
        if (reply.path("findings").isEmpty()) {
            return unexamined("The reply has no findings.", "Check that LASTRO_URL names a Lastro API.");
        }
        ObjectNode report = reply.asObject();
        report.withArrayProperty("findings")
                .insert(0, ownRelease(reply.path("release").asString("")));
        return report;
    }

    private static String remedy(ApiException failure) {
        if (!failure.wasAnswered()) {
            return "If the address is right, start the API or read its log. It answers even while PostgreSQL and"
                    + " RabbitMQ are down.";
        }
        return failure.mayPass()
                ? "Check again shortly. While PostgreSQL is down, use the key in lastro.admin-key, which needs no database."
                : "Use an admin or observe key, and an API of this release.";
    }

    private static ObjectNode unexamined(String detail, String remedy) {
        ObjectNode report = JsonTrees.object();
        report.putArray("findings")
                .add(finding("api", "failed", detail, remedy))
                .add(finding("all else", "not_checked", "The API makes the other checks.", "Mend that first."));
        return report;
    }

    private static ObjectNode ownRelease(String apiRelease) {
        String detail = "This command is Lastro " + RELEASE + " on Java " + Runtime.version();
        return apiRelease.equals(RELEASE)
                ? finding("cli", "ok", detail + ", the API's release.", null)
                : finding("cli", "warning", detail + ", but the API is " + apiRelease + ".", "Use the API's own jar.");
    }

    private static ObjectNode finding(String check, String status, String detail, @Nullable String remedy) {
        return JsonTrees.object()
                .put("check", check)
                .put("status", status)
                .put("detail", detail)
                .put("remedy", remedy);
    }

    private void print(JsonNode findings) {
        Terminal terminal = session.terminal();
        int width = findings.valueStream()
                .mapToInt(finding -> finding.path("check").asString("").length())
                .max()
                .orElse(0);
        String row = "%-11s  %-" + Math.max(1, width) + "s  %s";
        for (JsonNode finding : findings) {
            String status = finding.path("status").asString("").replace('_', ' ');
            terminal.print(row.formatted(
                    status.equals("ok") ? status : status.toUpperCase(Locale.ROOT),
                    finding.path("check").asString(""),
                    finding.path("detail").asString("")));
            if (finding.hasNonNull("remedy")) {
                terminal.print(
                        row.formatted("", "", "-> " + finding.path("remedy").asString()));
            }
        }
        terminal.print("");
        terminal.print("Failed: %d. Warnings: %d. Not checked: %d."
                .formatted(count(findings, "failed"), count(findings, "warning"), count(findings, "not_checked")));
    }

    private static long count(JsonNode findings, String status) {
        return findings.valueStream()
                .filter(finding -> finding.path("status").asString("").equals(status))
                .count();
    }
}
