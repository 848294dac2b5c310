package dev.lastro.testing.servers;

import java.nio.file.Path;

/** The Java that runs the tests, so that the processes they start run on it too. */
public final class Jvm {
    public static final String EXECUTABLE =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    private Jvm() {}
}
