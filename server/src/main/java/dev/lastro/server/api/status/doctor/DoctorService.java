package dev.lastro.server.api.status.doctor;

import dev.lastro.client.model.DoctorReply;
import dev.lastro.client.model.Finding;
import dev.lastro.runtime.Release;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.access.RateLimits;
import dev.lastro.server.api.error.Validation;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Service;

/** Runs every check at once, and reports within a deadline whatever hangs. It changes nothing. */
@Service
public class DoctorService {

    private static final Logger log = LoggerFactory.getLogger(DoctorService.class);

    private static final int DEFAULT_SECONDS = 20;
    private static final int MAX_SECONDS = 120;

    private final RateLimits limits;
    private final DatabaseChecks database;
    private final QueueChecks queues;
    private final PolicyChecks policies;
    private final FleetChecks fleet;
    private final ModelChecks models;

    DoctorService(
            RateLimits limits,
            DatabaseChecks database,
            QueueChecks queues,
            PolicyChecks policies,
            FleetChecks fleet,
            ModelChecks models) {
        this.limits = limits;
        this.database = database;
        this.queues = queues;
        this.policies = policies;
        this.fleet = fleet;
        this.models = models;
    }

    public DoctorReply examine(Caller caller, @Nullable Integer timeoutSeconds) throws InterruptedException {
        int seconds = Validation.inRange("timeout_seconds", timeoutSeconds, DEFAULT_SECONDS, 1, MAX_SECONDS);
        limits.admitCostly(caller);
        return new DoctorReply(Release.VERSION, runChecks(Duration.ofSeconds(seconds)));
    }

    private List<Finding> runChecks(Duration timeout) throws InterruptedException {
        List<Check> checks = Stream.of(database.all(), queues.all(), policies.all(), fleet.all(), models.all())
                .flatMap(List::stream)
                .toList();
        List<Callable<List<Finding>>> tasks = checks.stream()
                .<Callable<List<Finding>>>map(check -> check::run)
                .toList();
        // Closing the executor would wait for a check that ignores its interrupt.
        ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
        try {
            List<Future<List<Finding>>> results = threads.invokeAll(tasks, timeout.toNanos(), TimeUnit.NANOSECONDS);
            return IntStream.range(0, checks.size())
                    .mapToObj(position -> findings(checks.get(position), results.get(position), timeout))
                    .flatMap(List::stream)
                    .toList();
        } finally {
            threads.shutdownNow();
        }
    }

    private static List<Finding> findings(Check check, Future<List<Finding>> result, Duration timeout) {
        return switch (result.state()) {
            case SUCCESS -> result.resultNow();
            case RUNNING, CANCELLED ->
                List.of(Finding.failed(
                        check.name(), "There was no answer within " + timeout.toSeconds() + " s.", check.ifSilent()));
            case FAILED -> {
                log.error("The check of {} failed unexpectedly", check.name(), result.exceptionNow());
                yield List.of(Finding.failed(
                        check.name(),
                        "The check itself failed: " + Check.reason(result.exceptionNow()) + ".",
                        "See the API's log."));
            }
        };
    }
}
