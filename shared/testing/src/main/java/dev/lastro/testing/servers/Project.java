package dev.lastro.testing.servers;

import java.nio.file.Path;

/** The files of the clone that the tests run in. */
final class Project {
    private Project() {}

    static Path file(String path) {
        String root = System.getProperty("lastro.root");
        if (root == null) {
            throw new IllegalStateException(
                    "Set the system property lastro.root to the project's folder, as Maven does");
        }
        return Path.of(root).resolve(path).toAbsolutePath();
    }
}
