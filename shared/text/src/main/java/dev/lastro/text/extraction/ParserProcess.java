package dev.lastro.text.extraction;

import dev.lastro.text.extraction.Extraction.Cause;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The parent's end of one {@link ParserMain}. */
final class ParserProcess implements AutoCloseable {

    /** Generous, since a start competes with embedding for the processor and is no file's fault. */
    private static final Duration START_TIMEOUT = Duration.ofMinutes(2);

    /** The share of a processor under which a timeout says little about the file. */
    private static final int STARVED_BELOW_ONE_IN = 20;

    /** How the JVM exits under {@code ExitOnOutOfMemoryError}. */
    private static final int OUT_OF_MEMORY = 3;

    private final Process process;
    private final Workspace workspace;
    private final DataOutputStream requests;
    private final DataInputStream replies;

    private ParserProcess(Process process, Workspace workspace) {
        this.process = process;
        this.workspace = workspace;
        this.requests = new DataOutputStream(process.getOutputStream());
        this.replies = new DataInputStream(process.getInputStream());
    }

    static ParserProcess start(Extractor.Settings settings) throws IOException {
        Workspace workspace = Workspace.create();
        try {
            return new ParserProcess(ParserCommand.of(settings, workspace).start(), workspace);
        } catch (IOException e) {
            workspace.remove();
            throw e;
        }
    }

    /** Throws an {@link IOException} for whatever goes wrong before the parser has taken up the file. */
    Extraction parse(ParserProtocol.Task task, Extractor.Bytes file) throws IOException, InterruptedException {
        try {
            try (OutputStream out = Files.newOutputStream(workspace.input())) {
                file.writeTo(out);
            }
            handOver(task);
            return awaitResult(task.request().timeout());
        } finally {
            Files.deleteIfExists(workspace.input());
        }
    }

    boolean isAlive() {
        return process.isAlive();
    }

    @Override
    public void close() {
        kill();
        workspace.remove();
    }

    private void handOver(ParserProtocol.Task task) throws IOException, InterruptedException {
        try {
            within(START_TIMEOUT, () -> {
                ParserProtocol.writeTask(requests, task);
                return ParserProtocol.readTaken(replies);
            });
        } catch (ExecutionException | TimeoutException e) {
            throw new IOException("its process did not start (exit " + kill() + "). " + workspace.complaint(), e);
        }
    }

    private Extraction awaitResult(Duration timeout) throws InterruptedException {
        Optional<Duration> before = process.info().totalCpuDuration();
        try {
            return within(timeout, () -> ParserProtocol.read(replies));
        } catch (TimeoutException e) {
            Optional<Duration> worked =
                    before.flatMap(start -> process.info().totalCpuDuration().map(now -> now.minus(start)));
            kill();
            return timedOut(timeout, worked.orElse(timeout));
        } catch (ExecutionException e) {
            // Its output closes a moment before its exit status is there.
            process.waitFor(1, TimeUnit.SECONDS);
            int exit = kill();
            return exit == OUT_OF_MEMORY
                    ? Cause.TOO_LARGE.because(
                            "The file expands beyond the parser's memory; if it is sound, raise lastro.files.heap"
                                    + " and replay")
                    : new Extraction.Crashed("The parser's process ended with " + exit + " while it had the file");
        }
    }

    /** On a machine that is overloaded, a new parser can spend the whole time loading its classes. */
    static Extraction timedOut(Duration timeout, Duration processorTime) {
        String stopped = "Parsing the file was stopped after " + timeout.toSeconds() + " s";
        return processorTime.multipliedBy(STARVED_BELOW_ONE_IN).compareTo(timeout) < 0
                ? new Extraction.Crashed(
                        stopped + ", in which its parser hardly ran; if the worker's machine was overloaded, replay")
                : Cause.UNREADABLE.because(stopped + "; if it is sound, raise lastro.files.timeout and replay");
    }

    /** Reading a pipe has no deadline and ignores interrupts, so another thread does it until the process dies. */
    private <T> T within(Duration timeout, Callable<T> exchange)
            throws InterruptedException, ExecutionException, TimeoutException {
        FutureTask<T> task = new FutureTask<>(exchange);
        Thread.ofPlatform().daemon().name("parser-reply").start(task);
        try {
            return task.get(timeout.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            kill();
            throw e;
        }
    }

    private int kill() {
        List<ProcessHandle> ocr = process.descendants().toList();
        int exit = process.destroyForcibly().onExit().join().exitValue();
        ocr.forEach(ProcessHandle::destroyForcibly);
        return exit;
    }
}
