package dev.lastro.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import picocli.CommandLine.Command;

@Command(name = "export", description = "Print the tenant's documents as JSON lines, which `lastro ingest` takes back.")
final class ExportCommand implements Runnable {

    private final Session session;

    ExportCommand(Session session) {
        this.session = session;
    }

    @Override
    public void run() {
        session.documents().export(line -> session.terminal().printBytes((line + "\n").getBytes(UTF_8)));
    }
}
