package dev.lastro.text.extraction;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastro.text.extraction.ocr.ScanReader;
import dev.lastro.text.extraction.ocr.Tesseract;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;

/** The child process. For each task on standard input, it parses the file in its workspace and replies. */
public final class ParserMain {

    private ParserMain() {}

    /** Takes the workspace's folder, the limit on a text in bytes, and Tesseract's program and languages. */
    public static void main(String... args) {
        Workspace workspace = new Workspace(Path.of(args[0]));
        DataOutputStream replies = new DataOutputStream(System.out);
        PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
        System.setOut(nowhere);
        int textBytes = Integer.parseInt(args[1]);
        Tesseract tesseract = new Tesseract(args[2], args[3]);
        // From here on a library's warning may quote a document.
        System.setErr(nowhere);

        // Files are parsed on other threads, so that this one sees the pipe close however the parent dies.
        DataInputStream requests = new DataInputStream(System.in);
        try {
            while (true) {
                ParserProtocol.Task task = ParserProtocol.readTask(requests);
                // OCR leaves a fifth of the time for the layout, so that a long scan yields its first pages.
                Duration forOcr = task.request().timeout().multipliedBy(4).dividedBy(5);
                FileParser parser =
                        new FileParser(textBytes, new ScanReader(tesseract, task.scans(), forOcr, Clock.systemUTC()));
                ParserProtocol.writeTaken(replies);
                Thread.ofPlatform().start(() -> reply(replies, parser, workspace, task.request()));
            }
        } catch (IOException parentIsGone) {
            halt(workspace, 0);
        }
    }

    private static void reply(DataOutputStream replies, FileParser parser, Workspace workspace, ParseRequest request) {
        try {
            ParserProtocol.write(replies, parser.parse(workspace.input(), request));
        } catch (Throwable unanswerable) {
            halt(workspace, 1);
        }
    }

    private static void halt(Workspace workspace, int status) {
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
        workspace.remove();
        Runtime.getRuntime().halt(status);
    }
}
