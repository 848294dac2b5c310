package dev.lastro.bench.corpus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** The small sets that were written for the benchmarks, and ship with them. */
public final class BundledData {
    private BundledData() {}

    /** The lines of a file, without its comments. */
    public static List<String> lines(String name) {
        try (InputStream file = requireNonNull(BundledData.class.getResourceAsStream("/" + name))) {
            return new String(file.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
