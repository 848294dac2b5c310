package dev.lastro.cli.ingest;

import dev.lastro.cli.terminal.Advice;
import dev.lastro.cli.terminal.CliException;
import dev.lastro.cli.terminal.Terminal;
import dev.lastro.client.LastroException;
import dev.lastro.client.NoReplyException;
import dev.lastro.protocol.FullJitter;
import java.time.Duration;
import java.util.Random;
import java.util.function.BooleanSupplier;

/** Decides how long to wait out an obstacle, says what the obstacle is, and gives up when nothing has moved for long. */
final class RetryPolicy {

    private static final Duration WORTH_MENTIONING = Duration.ofSeconds(30);
    private static final Duration POLL = Duration.ofMillis(2);

    /** Added to the server's own Retry-After, so that clients that were refused together do not return together. */
    private static final FullJitter JITTER =
            new FullJitter(Duration.ofMillis(200), Duration.ofSeconds(5), new Random());

    private final Duration limit;
    private final Terminal terminal;
    private long lastMoved = System.nanoTime();
    private int failures;
    private boolean hasReachedServer;
    private String lastMentioned = "";

    RetryPolicy(Duration limit, Terminal terminal) {
        this.limit = limit;
        this.terminal = terminal;
    }

    static boolean comesTrue(BooleanSupplier condition, Duration within) {
        long deadline = System.nanoTime() + within.toNanos();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - deadline > 0) {
                return false;
            }
            sleep(POLL);
        }
        return true;
    }

    /** Something has moved. */
    void renew() {
        lastMoved = System.nanoTime();
        failures = 0;
    }

    void reachedServer() {
        hasReachedServer = true;
    }

    /** Waits out a failure that may pass. A server that has never answered is more likely a wrong address. */
    void tolerate(LastroException failure) {
        hasReachedServer |= !(failure instanceof NoReplyException);
        if (!failure.isRetryable() || !hasReachedServer) {
            throw failure;
        }
        backOff(Advice.about(failure, "LASTRO_KEY"), failure.retryAfter());
    }

    void backOff(String obstacle, Duration retryAfter) {
        giveUpAfter(stillFor().plus(retryAfter), obstacle);
        mention(obstacle);
        failures++;
        sleep(retryAfter.plus(JITTER.after(failures)));
    }

    /** For a wait that is normal until it has lasted long. */
    void check(String obstacle) {
        giveUpAfter(stillFor(), obstacle);
        if (stillFor().compareTo(WORTH_MENTIONING) > 0) {
            mention(obstacle);
        }
    }

    private void giveUpAfter(Duration still, String obstacle) {
        if (still.compareTo(limit) > 0) {
            throw new CliException(obstacle + " No progress within the --timeout of " + limit.toSeconds() + " s.");
        }
    }

    private Duration stillFor() {
        return Duration.ofNanos(System.nanoTime() - lastMoved);
    }

    private void mention(String obstacle) {
        if (!obstacle.equals(lastMentioned)) {
            terminal.note("Waiting: " + obstacle);
            lastMentioned = obstacle;
        }
    }

    private static void sleep(Duration duration) {
        try {
            Thread.sleep(duration);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CliException("Interrupted.");
        }
    }
}
