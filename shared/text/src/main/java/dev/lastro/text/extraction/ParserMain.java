package dev.lastro.text.extraction;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;

/** The child process. For each name on standard input, it parses the file in its workspace and replies. */
public final class ParserMain {

    private ParserMain() {}

    /** Takes the workspace's folder and the limit on a text, in bytes. */
    public static void main(String... args) {
        Workspace workspace = new Workspace(Path.of(args[0]));
        DataOutputStream replies = new DataOutputStream(System.out);
        PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
        System.setOut(nowhere);
        FileParser parser = new FileParser(Integer.parseInt(args[1]));
        // From here on a library's warning may quote a document.
        System.setErr(nowhere);

        // Files are parsed on other threads, so that this one sees the pipe close however the parent dies.
        DataInputStream requests = new DataInputStream(System.in);
        try {
            while (true) {
                String name = requests.readUTF();
                ParserProtocol.writeTaken(replies);
                Thread.ofPlatform().start(() -> reply(replies, parser, workspace, name));
            }
        } catch (IOException parentIsGone) {
            workspace.remove();
            Runtime.getRuntime().halt(0);
        }
    }

    private static void reply(DataOutputStream replies, FileParser parser, Workspace workspace, String name) {
        try {
            ParserProtocol.write(replies, parser.parse(workspace.input(), name));
        } catch (Throwable unanswerable) {
            workspace.remove();
            Runtime.getRuntime().halt(1);
        }
    }
}
